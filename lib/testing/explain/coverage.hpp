#pragma once

#include <cstdint>

#include "base/core/raster.hpp"

namespace gridcast::internal {

/// Roughly where some pixels of a picture lie, in tiles. Two renderers that draw one scene agree on
/// where a change shows, but not to the pixel.
class Coverage {
 public:
  /// `marks` has the picture's size and 1 for those pixels, or is empty.
  Coverage(Size picture, const Raster<std::uint8_t>& marks);

  void add(const Raster<std::uint8_t>& marks);

  /// Whether a fair part of the other's tiles are in or next to these. It need not be most: where
  /// we draw a texture that moved, a program with plain walls changes only their edges.
  [[nodiscard]] bool bearsOut(const Coverage& other) const;

  /// How many marked pixels lie neither in these tiles nor next to one.
  [[nodiscard]] std::int64_t countBeyond(const Raster<std::uint8_t>& marks) const;

 private:
  [[nodiscard]] bool isNear(Cell tile) const;

  int side_;
  Raster<std::uint8_t> tiles_;
};

}  // namespace gridcast::internal
