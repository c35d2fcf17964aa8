#include "imaging/compare/region.hpp"

#include <algorithm>
#include <set>

namespace gridcast::internal {

// All rows between two edges of the areas are alike.
std::int64_t pixelsOutside(std::vector<Rect> areas, Size size) {
  std::sort(areas.begin(), areas.end(), [](const Rect& a, const Rect& b) { return a.x < b.x; });
  std::set<std::int64_t> edges{size.height};
  for (const Rect& area : areas) edges.insert({area.y, std::int64_t{area.y} + area.height});
  std::int64_t outside = 0;
  for (std::int64_t y = 0, next = 0; y < size.height; y = next) {
    next = *edges.upper_bound(y);
    std::int64_t reached = 0;
    std::int64_t gaps = 0;
    for (const Rect& area : areas) {
      if (area.y > y || y - area.y >= area.height || area.x >= size.width) continue;
      gaps += std::max<std::int64_t>(0, area.x - reached);
      reached = std::max(reached, std::int64_t{area.x} + area.width);
    }
    outside += (next - y) * (gaps + std::max<std::int64_t>(0, size.width - reached));
  }
  return outside;
}

Region::Region(Size size, const std::vector<Rect>& holes) : size_(size) {
  for (Rect hole : holes) {
    hole.width = std::min(hole.width, size.width - hole.x);
    hole.height = std::min(hole.height, size.height - hole.y);
    if (hole.width > 0 && hole.height > 0) holes_.push_back(hole);
  }
  if (!holes_.empty()) isInHole_ = Raster<std::uint8_t>(size);
  for (const Rect& hole : holes_) {
    for (int y = hole.y; y < hole.y + hole.height; ++y)
      std::fill_n(&isInHole_.at(hole.x, y), hole.width, 1);
  }
}

Region Region::cornersOfSquares(int side) const {
  const int reach = side - 1;
  std::vector<Rect> blocked;
  for (const Rect& hole : holes_) {
    const int x = std::max(0, hole.x - reach);
    const int y = std::max(0, hole.y - reach);
    blocked.push_back({x, y, hole.x + hole.width - x, hole.y + hole.height - y});
  }
  return {{std::max(0, size_.width - reach), std::max(0, size_.height - reach)}, blocked};
}

}  // namespace gridcast::internal
