#pragma once

#include <cstdint>
#include <vector>

#include "base/core/names.hpp"
#include "base/core/raster.hpp"

namespace gridcast::internal {

enum class Pattern { Checker, Brick, Tiles, Stone, Planks, Leaves, Bars, Clouds };
constexpr Names<8> namesOf(Pattern /*tag*/) {
  return {"checker", "brick", "tiles", "stone", "planks", "leaves", "bars", "clouds"};
}

struct PatternStyle {
  Pattern pattern = Pattern::Checker;
  Size size;
  std::vector<Color>
      colors;     ///< The material, what lies between its pieces, and a third for clouds.
  int count = 1;  ///< Pieces across the texture.
  std::uint64_t seed = 0;
};

PatternStyle defaultStyle(Pattern pattern);

/// Every pattern tiles without a seam.
Bitmap drawPattern(const PatternStyle& style);

}  // namespace gridcast::internal
