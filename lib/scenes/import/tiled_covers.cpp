#include "scenes/import/tiled_covers.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/core/text.hpp"

namespace gridcast::internal {

void refuseManyCellKinds() {
  throw Error(fmt::format("there are more kinds of cell than the limit of {}", limits::kTextures));
}

std::uint32_t TiledCovers::covered(std::uint32_t under, const TiledObjects::Rectangle& rectangle,
                                   std::array<double, 4> box) {
  constexpr std::array<double, 4> kWholeCell{0, 0, 1, 1};
  const bool isPlain = rectangle.properties.empty();
  const auto suitsSolid = [](const auto& property) {
    return hasItem(keyList("wall", "height", "see_through"), property.first);
  };
  if (box != kWholeCell &&
      !(rectangle.isWall &&
        std::all_of(rectangle.properties.begin(), rectangle.properties.end(), suitsSolid))) {
    draft_.note("a rectangle's legend keys go to the whole of each cell whose middle it covers");
    if (box[0] > 0.5 || box[1] > 0.5 || box[2] <= 0.5 || box[3] <= 0.5) return under;
    box = kWholeCell;
  }
  if (covers_[under].parts.size() == limits::kSolidsInCell) box = kWholeCell;
  if (isPlain && covers_[under].isWall) return under;

  const auto [id, isNew] =
      coverIds_.try_emplace({under, isPlain ? nullptr : &rectangle, box}, covers_.size());
  if (!isNew) return id->second;
  if (covers_.size() >= limits::kTextures) refuseManyCellKinds();
  Cover cover = covers_[under];
  if (box != kWholeCell) {
    cover.parts.push_back({box, rectangle.properties});
  } else {
    cover.properties = overlaid(cover.properties, rectangle.properties);
    cover.isWall = cover.isWall || rectangle.isWall;
    if (rectangle.isWall) cover.parts.clear();
  }
  covers_.push_back(std::move(cover));
  return id->second;
}

}  // namespace gridcast::internal
