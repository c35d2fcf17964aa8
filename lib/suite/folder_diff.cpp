#include "suite/folder_diff.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <set>

#include "codec/file_facts.hpp"
#include "codec/media_names.hpp"
#include "codec/png_mark.hpp"
#include "core/limits.hpp"
#include "system/inputs.hpp"

namespace gridcast::internal {
namespace {

using Folders = std::array<fs::path, 2>;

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

/// The pictures of differences in the output folder.
class DifferenceFolder {
 public:
  DifferenceFolder(fs::path folder, const Folders& sides,
                   const std::array<std::vector<fs::path>, 2>& names)
      : folder_(std::move(folder)), names_(names[0].begin(), names[0].end()) {
    if (isWithin(sides[0], folder_) || isWithin(sides[1], folder_)) {
      throw Error(
          {folder_.string()},
          "this output is also an input; choose a folder outside the two that are compared");
    }
    for (std::size_t side = 0; side < sides.size(); ++side) {
      for (const fs::path& name : names[side]) inputs_.add(std::array{sides[side] / name});
    }
    if (!isFolder(folder_)) return;
    for (const fs::path& name : filesUnder(folder_, FolderLinks::Skip)) {
      if (hasMark(folder_ / name, markOf(name)) && !inputs_.contains(folder_ / name))
        removeFile(folder_ / name);
    }
  }

  void add(fs::path name, const Image& picture) const {
    // x.jpg becomes x.jpg.png, unless that is the name of another pair.
    for (bool isTaken = extensionOf(name) != ".png"; isTaken; isTaken = names_.contains(name))
      name += ".png";
    constexpr std::size_t kLongestStem = 251;
    name.replace_filename(fittedName(name.stem().string(), kLongestStem) +
                          name.extension().string());
    const fs::path file = folder_ / name;
    inputs_.refuseToOverwrite(file);
    if (hasMarkOfRole(file, PngMark::Role::Golden))
      throw Error({file.string()}, "this is a golden; choose another folder for the differences");
    writeMarkedPng(file, picture, PngEffort::Fast, markOf(name));
  }

 private:
  static PngMark markOf(const fs::path& name) { return {PngMark::Role::Difference, name.string()}; }

  fs::path folder_;
  std::set<fs::path> names_;
  Inputs inputs_;
};

void comparePair(const Folders& folders, const CompareLimits& limits,
                 const std::optional<DifferenceFolder>& out, FilePair& pair) {
  const Folders files{folders[0] / pair.name, folders[1] / pair.name};
  Buffer bytesA = readFile(files[0], limits::kImageBytes);
  Buffer bytesB = readFile(files[1], limits::kImageBytes);
  if (!isReadablePictureName(pair.name)) {
    if (bytesA.view() == bytesB.view()) return;
    if (isMediaName(pair.name)) {
      throw Error({files[0].string()},
                  fmt::format("its bytes differ from those of {}, and gridcast cannot read {} "
                              "files to compare their pixels",
                              files[1].string(), extensionOf(pair.name)));
    }
  }
  Specimen a = decodeSpecimen(files[0], std::move(bytesA));
  Specimen b = decodeSpecimen(files[1], std::move(bytesB));
  auto [comparison, warnings] = judge(a, b, limits);
  if (out && comparison.verdict != Verdict::Same)
    out->add(pair.name, diffPicture(a.picture.image, comparison, limits));
  comparison.marks = {};
  pair.comparison = std::move(comparison);
  pair.warnings = std::move(warnings);
}

}  // namespace

FolderDiff diffFolders(const Folders& folders, const CompareLimits& limits,
                       const std::optional<fs::path>& out, const Threads& threads) {
  std::set<fs::path> others;
  const std::array names{picturesUnder(folders[0], others), picturesUnder(folders[1], others)};
  std::optional<DifferenceFolder> differences;
  if (out) differences.emplace(*out, folders, names);
  if (names[0].empty() && names[1].empty()) throw Error("neither folder holds an image");

  FolderDiff result{.passedOver = {others.begin(), others.end()}};
  for (std::size_t side = 0; side < names.size(); ++side) {
    const std::vector<fs::path>& opposite = names[1 - side];
    for (const fs::path& name : names[side]) {
      if (!std::binary_search(opposite.begin(), opposite.end(), name)) {
        result.unmatched[side].push_back(name);
      } else if (side == 0) {
        result.pairs.push_back({name});
      }
    }
  }
  threads.forEach(static_cast<int>(result.pairs.size()), [&](int index, int /*worker*/) {
    FilePair& pair = result.pairs[index];
    try {
      comparePair(folders, limits, differences, pair);
    } catch (const Error& error) {
      pair.error = error.what();
    }
  });
  return result;
}

}  // namespace gridcast::internal
