#pragma once

#include <cstdint>
#include <vector>

#include "base/core/raster.hpp"

namespace gridcast::internal {

/// How many pixels of a picture lie in none of the areas.
std::int64_t pixelsOutside(std::vector<Rect> areas, Size size);

/// The pixels of a picture that lie in none of some rectangles.
class Region {
 public:
  /// The holes may overlap, and reach past the right and the bottom.
  Region(Size size, const std::vector<Rect>& holes);

  [[nodiscard]] std::int64_t count() const { return pixelsOutside(holes_, size_); }
  [[nodiscard]] bool contains(int x, int y) const {
    return size_.contains(x, y) && (holes_.empty() || isInHole_.at(x, y) == 0);
  }

  /// The top left pixel of each square with that side that lies wholly in this region.
  [[nodiscard]] Region cornersOfSquares(int side) const;

 private:
  Size size_;
  std::vector<Rect> holes_;        ///< Within the picture, and none is empty.
  Raster<std::uint8_t> isInHole_;  ///< Empty without holes.
};

}  // namespace gridcast::internal
