#include "folders/folder_diff.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "codec/file_facts.hpp"
#include "codec/media_names.hpp"
#include "core/limits.hpp"
#include "folders/difference_folder.hpp"
#include "judge/judge.hpp"
#include "judge/run.hpp"

namespace gridcast::internal {
namespace {

/// A broken link may have led to a picture, or to a folder of them.
bool mayBePicture(const fs::path& file) {
  if (isMediaName(file) || isBrokenLink(file)) return true;
  constexpr std::size_t kSniffed = 64;
  const std::string start = readStart(file, kSniffed);
  return formatNameOf(start) && start.find('\0') != std::string::npos;
}

bool isHidden(const fs::path& name) {
  return std::any_of(name.begin(), name.end(),
                     [](const fs::path& part) { return part.string().starts_with('.'); });
}

std::vector<fs::path> picturesUnder(const fs::path& folder, std::set<fs::path>& others) {
  std::vector<fs::path> pictures;
  for (fs::path& name : filesUnder(folder, FolderLinks::Follow)) {
    if (mayBePicture(folder / name)) {
      pictures.push_back(std::move(name));
    } else if (!isHidden(name)) {
      others.insert(std::move(name));
    }
  }
  return pictures;
}

/// Nothing if the files are of a kind that we cannot decode, and equal.
std::optional<Pair> pairOf(const fs::path& name, const FolderOptions& options) {
  const std::array files{options.folders[0] / name, options.folders[1] / name};
  Buffer bytesA = readFile(files[0], limits::kImageBytes);
  Buffer bytesB = readFile(files[1], limits::kImageBytes);
  if (!isReadablePictureName(name)) {
    if (bytesA.view() == bytesB.view()) return std::nullopt;
    if (isMediaName(name)) {
      throw Error({files[0].string()},
                  fmt::format("its bytes differ from those of {}, and gridcast cannot read {} "
                              "files to compare their pixels",
                              files[1].string(), extensionOf(name)));
    }
  }
  return Pair{decodeSpecimen(files[0], std::move(bytesA), options.simd),
              decodeSpecimen(files[1], std::move(bytesB), options.simd), options.limits};
}

}  // namespace

FolderDiff diffFolders(const FolderOptions& options) {
  std::set<fs::path> others;
  const std::array names{picturesUnder(options.folders[0], others),
                         picturesUnder(options.folders[1], others)};
  std::optional<DifferenceFolder> differences;
  Judge::KeepPicture keep;
  if (options.differences) {
    differences.emplace(options, names);
    keep = [&](const std::string& name, Evidence evidence, const Image& image) {
      if (evidence == Evidence::Diff) differences->add(name, image);
      return std::nullopt;
    };
  }
  if (names[0].empty() && names[1].empty()) throw Error("neither folder holds an image");

  FolderDiff result{.passedOver = {others.begin(), others.end()}};
  for (std::size_t side = 0; side < names.size(); ++side) {
    const std::vector<fs::path>& opposite = names[1 - side];
    for (const fs::path& name : names[side]) {
      if (!std::binary_search(opposite.begin(), opposite.end(), name)) {
        result.unmatched[side].push_back(name);
      } else if (side == 0) {
        result.run.cases.push_back({.name = name, .source = options.folders[1] / name});
      }
    }
  }
  const Judge judge(options.simd, keep);
  const auto work = [&](int /*index*/, int /*worker*/, CaseResult& outcome) {
    if (auto pair = pairOf(outcome.name, options)) judge.decide(*pair, outcome);
  };
  runCases(result.run.cases, options.threads, work, [](const CaseResult& /*outcome*/) {});
  return result;
}

}  // namespace gridcast::internal
