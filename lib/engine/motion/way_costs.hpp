#pragma once

#include <algorithm>
#include <cstdlib>

#include "base/core/raster.hpp"

namespace gridcast::internal {

constexpr int kStraightCost = 10;
constexpr int kDiagonalCost = 14;

/// Short cuts skip at most this many corners, which keeps the time linear in the way's length.
constexpr std::size_t kMostCornersSkipped = 16;

inline int leastCost(Cell from, Cell to) {
  const int across = std::abs(to.x - from.x);
  const int down = std::abs(to.y - from.y);
  return kStraightCost * std::abs(across - down) + kDiagonalCost * std::min(across, down);
}

}  // namespace gridcast::internal
