#include "testing/results/results_folder.hpp"

#include <fmt/format.h>

#include "base/core/limits.hpp"
#include "imaging/codec/png_file.hpp"
#include "testing/results/results_json.hpp"

namespace gridcast::internal {
namespace {

constexpr std::string_view kListName = ".gridcast-pictures";
constexpr std::string_view kListHeader = "gridcast pictures v2";

/// The usual name, and one for when someone else's file has that. results.json must hold them.
std::array<fs::path, 2> namesFor(const std::string& caseName, Evidence evidence) {
  constexpr std::size_t kLongestFileName = 255;
  const fs::path stem = isUtf8(caseName) ? caseName : replaceAll(printable(caseName), "\\x", "%");
  const auto endingIn = [&](const std::string& ending) {
    return stem.parent_path() /
           (fittedName(textOf(stem.filename()), kLongestFileName - ending.size()) + ending);
  };
  return {endingIn(fmt::format(".{}.png", nameOf(evidence))),
          endingIn(fmt::format(".{}.gridcast.png", nameOf(evidence)))};
}

Mark markOf(const fs::path& name) { return {Purpose::Result, textOf(name)}; }

}  // namespace

ListedPictures picturesListedIn(const fs::path& folder) {
  ListedPictures pictures;
  if (!hasMark(folder / kResultsName, {Purpose::ResultsJson})) return pictures;
  try {
    for (const CaseResult& testCase : readResults(folder).cases) {
      for (const auto& picture : testCase.pictures)
        pictures.emplace(testCase.name, picture.second.name);
    }
  } catch (const Error&) {
    // A damaged file lists nothing, and the new run replaces it.
  }
  return pictures;
}

void ResultsFolder::prepare(const std::function<bool(const std::string&)>& isStale) const {
  if (!isFolder(folder_)) return;
  const Descriptor lock = lockFolder(folder_);
  ownership_.chosen(folder_ / kListName, {Purpose::PictureList}, kOtherResultsFolder);
  const std::set<std::string> listed = readList();
  std::set<std::string> kept;
  for (const std::string& name : listed) {
    if (isStale(name)) clear(name);
    if (!isStale(name)) kept.insert(name);
  }
  for (const auto& [name, picture] : earlier_) {
    if (isStale(name)) ownership_.removeListed(folder_, picture);
    if (!isStale(name)) kept.insert(name);
  }
  if (kept != listed) writeList(kept);
}

SavedPicture ResultsFolder::keep(const std::string& caseName, Evidence evidence,
                                 std::string_view png) {
  return {freeName(caseName, evidence), spool_.add(png)};
}

std::string ResultsFolder::bytesOf(const SavedPicture& picture) const {
  if (picture.spooled) return spool_.read(*picture.spooled);
  const fs::path file = folder_ / picture.name;
  if (!isWithin(folder_, file) || readStart(file, png::kSignature.size()) != png::kSignature)
    throw Error({file}, "the results name this picture, but there is no such PNG in their folder");
  return withoutMark(readFile(file, limits::kImageBytes).view());
}

fs::path ResultsFolder::freeName(const std::string& caseName, Evidence evidence) const {
  const Descriptor lock = lockFolder(folder_);
  const auto [usual, other] = namesFor(caseName, evidence);
  if (ownership_.mayChoose(folder_ / usual, markOf(usual))) return usual;
  ownership_.chosen(folder_ / other, markOf(other), kOtherResultsFolder);
  return other;
}

void ResultsFolder::publish(const RunResult& result,
                            const std::function<void()>& writeReports) const {
  createFolders(folder_);
  const Descriptor lock = lockFolder(folder_);
  std::set<std::string> listed = readList();
  for (const CaseResult& outcome : result.cases) {
    const std::string& name = outcome.name;
    if (listed.erase(name) > 0) clear(name);
    if (!outcome.pictures.empty()) listed.insert(name);
  }
  writeList(listed);  // First, so that a kill leaves no picture that the list lacks.
  for (const CaseResult& outcome : result.cases) {
    for (const auto& [evidence, picture] : outcome.pictures) {
      ownership_.chosen(folder_ / picture.name, markOf(picture.name), kOtherResultsFolder)
          .write(bytesOf(picture));
    }
  }
  writeReports();
}

/// Names end in NUL, the one byte that none can hold.
std::set<std::string> ResultsFolder::readList() const {
  if (!hasMark(folder_ / kListName, {Purpose::PictureList})) return {};
  const Buffer list = readFile(folder_ / kListName, limits::kSceneBytes);
  const std::vector<std::string_view> names = split(list.view(), '\0');
  if (names.size() < 2) return {};
  return {names.begin() + 1, names.end() - 1};
}

void ResultsFolder::writeList(const std::set<std::string>& cases) const {
  if (cases.empty()) return ownership_.removeIfOwned(folder_ / kListName, {Purpose::PictureList});
  std::string list = std::string(kListHeader) + '\0';
  for (const std::string& name : cases) list.append(name).push_back('\0');
  ownership_.chosen(folder_ / kListName, {Purpose::PictureList}, kOtherResultsFolder).write(list);
}

void ResultsFolder::clear(const std::string& caseName) const {
  for (const Evidence evidence : kEvidence) {
    for (const fs::path& name : namesFor(caseName, evidence))
      ownership_.removeIfOwned(folder_ / name, markOf(name));
  }
}

}  // namespace gridcast::internal
