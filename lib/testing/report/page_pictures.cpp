#include "testing/report/page_pictures.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/core/base64.hpp"
#include "imaging/codec/png_notes.hpp"

namespace gridcast::internal {
namespace {

/// A picture that the page may hold: a case's, or else an orphan's.
struct Candidate {
  std::string id;
  const SavedPicture* saved = nullptr;
  std::string_view png;
};

/// The pictures of one case are held together or not at all.
using CandidateSet = std::vector<Candidate>;

void appendElement(std::string& page, const Candidate& picture, const ResultsFolder& folder) {
  page += fmt::format(R"(<script type="text/plain" id="{}">)", picture.id);
  if (picture.saved != nullptr) {
    appendBase64(page, withoutAttachment(folder.bytesOf(*picture.saved)));
  } else {
    appendBase64(page, picture.png);
  }
  page += "</script>\n";
}

std::size_t storedBytesOf(const Candidate& picture, const ResultsFolder& folder) {
  if (picture.saved == nullptr) return picture.png.size();
  if (picture.saved->spooled) return picture.saved->spooled->size;
  const FileStatus status = statusOf(folder.path() / picture.saved->name);
  return status.type == FileType::Plain ? status.size : 0;  // Reading it will say what is wrong.
}

/// An upper bound that needs no reading, since a run may have gigabytes that do not fit.
std::size_t mostBytesOf(const CandidateSet& pictures, const ResultsFolder& folder) {
  constexpr std::size_t kMarkupBytes = 80;
  std::size_t bytes = 0;
  for (const Candidate& picture : pictures)
    bytes += storedBytesOf(picture, folder) * 4 / 3 + kMarkupBytes;
  return bytes;
}

std::vector<CandidateSet> candidatesOf(std::span<const CaseResult* const> cases,
                                       const RunResult& result, bool wantsAll) {
  std::vector<CandidateSet> sets;
  for (const CaseResult* testCase : cases) {
    if (testCase->pictures.empty()) continue;
    // The overview shows the difference of the first case of a group, and must open quickly.
    const bool needsDiff = wantsAll || sets.empty() || !plainTolerance(*testCase);
    CandidateSet& set = sets.emplace_back();
    for (const auto& [role, picture] : testCase->pictures) {
      if (role != PictureRole::Diff || needsDiff)
        set.push_back(
            {fmt::format("{}-{}", nameOf(role), testCase - result.cases.data()), &picture});
    }
  }
  return sets;
}

std::vector<CandidateSet> candidatesOfOrphans(const RunResult& result) {
  std::vector<CandidateSet> sets;
  for (std::size_t index = 0; index < result.orphans.size(); ++index) {
    const auto png = result.orphanPictures.find(result.orphans[index]);
    if (png != result.orphanPictures.end())
      sets.push_back({{.id = fmt::format("orphan-{}", index), .png = png->second}});
  }
  return sets;
}

}  // namespace

std::string linkTo(const SavedPicture& picture) {
  constexpr std::string_view kPlain =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-._/";
  std::string address = "./";
  for (const char letter : textOf(picture.name)) {
    address += hasItem(kPlain, letter) ? std::string(1, letter)
                                       : fmt::format("%{:02x}", static_cast<std::uint8_t>(letter));
  }
  return address;
}

std::optional<int> plainTolerance(const CaseResult& testCase) {
  if (!testCase.explanation || testCase.comparison->sizeA != testCase.comparison->sizeB)
    return std::nullopt;
  // Stored results have the limits only in words, as `CompareLimits::toString` gives them.
  std::optional<int> tolerance = 0;
  for (const std::string_view limit : split(testCase.limits, ',')) {
    const std::vector<std::string_view> words = split(trimmed(limit), ' ');
    if (words.size() == 2 && words[0] == "tolerance") {
      tolerance = parseNumber<int>(words[1]);
    } else if (words.empty() ||
               (words[0] != "exact" && words[0] != "max-pixels" && words[0] != "ssim")) {
      return std::nullopt;
    }
  }
  return tolerance;
}

void writePagePictures(const WritePage& write, const RunResult& result,
                       std::span<const std::vector<const CaseResult*>> lists,
                       const ResultsFolder& folder, std::optional<PageRoom> room) {
  std::vector<std::vector<CandidateSet>> queues;
  for (const auto& cases : lists) queues.push_back(candidatesOf(cases, result, !room));
  queues.push_back(candidatesOfOrphans(result));
  std::erase_if(queues, [](const auto& queue) { return queue.empty(); });
  // One huge case must not take the room that the first cases of many groups could share.
  std::stable_partition(queues.begin(), queues.end(), [&](const auto& queue) {
    return !room || mostBytesOf(queue.front(), folder) <= room->left() / queues.size();
  });
  std::string elements;
  takeInTurns(queues.size(), [&](std::size_t queue, std::size_t place) {
    if (place == queues[queue].size()) return false;
    const CandidateSet& pictures = queues[queue][place];
    if (room && mostBytesOf(pictures, folder) > room->left()) return false;
    elements.clear();
    for (const Candidate& picture : pictures) appendElement(elements, picture, folder);
    if (room && !room->take(elements.size())) return false;
    write(elements);
    return true;
  });
}

}  // namespace gridcast::internal
