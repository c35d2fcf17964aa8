#include "testing/folders/difference_folder.hpp"

#include "imaging/codec/image_writer.hpp"

namespace gridcast::internal {
namespace {

Mark differenceMarkOf(const fs::path& name) { return {Purpose::Difference, textOf(name)}; }

}  // namespace

DifferenceFolder::DifferenceFolder(fs::path folder, const std::vector<fs::path>& pairs,
                                   const Ownership& ownership, Simd simd)
    : folder_(std::move(folder)),
      simd_(simd),
      pairs_(pairs.begin(), pairs.end()),
      ownership_(ownership) {
  if (!isFolder(folder_)) return;
  for (const fs::path& name : filesUnder(folder_, FolderLinks::Skip))
    ownership.removeIfOwned(folder_ / name, differenceMarkOf(name));
}

void DifferenceFolder::add(const fs::path& pair, const Image& picture) const {
  const fs::path name = nameFor(pair);
  ownership_.chosen(folder_ / name, differenceMarkOf(name), "choose another folder with -o")
      .write(encodeImage(picture, {}, simd_));
}

/// x.jpg becomes x.jpg.png, unless that is the name of another pair.
fs::path DifferenceFolder::nameFor(fs::path pair) const {
  if (extensionOf(pair) != ".png") {
    pair += ".png";
    while (pairs_.contains(pair)) pair += ".png";
  }
  constexpr std::size_t kLongestStem = 251;
  return pair.replace_filename(
      pathOf(fittedName(textOf(pair.stem()), kLongestStem) + textOf(pair.extension())));
}

}  // namespace gridcast::internal
