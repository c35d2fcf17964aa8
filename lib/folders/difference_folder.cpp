#include "folders/difference_folder.hpp"

#include "codec/image_reader.hpp"
#include "codec/png_mark.hpp"
#include "system/output_file.hpp"

namespace gridcast::internal {
namespace {

PngMark differenceMarkOf(const fs::path& name) {
  return {PngMark::Role::Difference, name.string()};
}

}  // namespace

void refuseFolderAmongInputs(const FolderOptions& options, const fs::path& folder) {
  if (isWithin(options.folders[0], folder) || isWithin(options.folders[1], folder)) {
    throw Error({folder.string()},
                "this output is also an input; choose a folder outside the two that are compared");
  }
}

DifferenceFolder::DifferenceFolder(const FolderOptions& options, const std::vector<fs::path>& pairs,
                                   const Inputs& inputs)
    : folder_(*options.differences),
      simd_(options.simd),
      pairs_(pairs.begin(), pairs.end()),
      inputs_(inputs) {
  refuseFolderAmongInputs(options, folder_);
  if (!isFolder(folder_)) return;
  std::set<fs::path> possible;
  for (const fs::path& pair : pairs_) possible.insert(nameFor(pair));
  for (const fs::path& name : filesUnder(folder_, FolderLinks::Skip)) {
    const fs::path file = folder_ / name;
    const bool isOurs = hasMark(file, differenceMarkOf(name)) ||
                        (possible.contains(name) && isUnmarkedDifference(file));
    if (isOurs && !inputs_.contains(file)) removeFile(file);
  }
}

void DifferenceFolder::add(const fs::path& pair, const Image& picture) const {
  const fs::path name = nameFor(pair);
  const fs::path file = folder_ / name;
  inputs_.refuseToOverwrite(file);
  if (hasMarkOfRole(file, PngMark::Role::Golden))
    throw Error({file.string()}, "this is a golden; choose another folder for the differences");
  writeFile(file, withMark(encodeImage(picture, {}, simd_), differenceMarkOf(name)));
}

/// x.jpg becomes x.jpg.png, unless that is the name of another pair.
fs::path DifferenceFolder::nameFor(fs::path pair) const {
  if (extensionOf(pair) != ".png") {
    pair += ".png";
    while (pairs_.contains(pair)) pair += ".png";
  }
  constexpr std::size_t kLongestStem = 251;
  return pair.replace_filename(fittedName(pair.stem().string(), kLongestStem) +
                               pair.extension().string());
}

/// Version 1.0.0 marked nothing, but its colours give such a picture away.
bool DifferenceFolder::isUnmarkedDifference(const fs::path& file) const {
  try {
    return looksLikeDiffPicture(readPicture(file, simd_).image);
  } catch (const Error&) {
    return false;
  }
}

}  // namespace gridcast::internal
