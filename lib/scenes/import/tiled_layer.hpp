#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "base/core/raster.hpp"
#include "base/json/node.hpp"

namespace gridcast::internal {

/// A global tile id, with flip flags in its top four bits.
using Gid = std::uint32_t;
constexpr Gid kNoTile = 0;
constexpr Gid kGidFlags = 0xf0000000;

struct TileChunk {
  Rect area;  ///< In tiles; it may lie at negative coordinates.
  std::vector<Gid> gids;
};

/// The tiles of a layer, in any of Tiled's encodings. A finite layer is one chunk.
std::vector<TileChunk> readTileLayer(const Node& layer);

/// Calls `visit(Cell, Gid)` for each cell that has a tile.
template <class Visit>
void forEachTile(const std::vector<TileChunk>& chunks, Visit visit) {
  for (const auto& [area, gids] : chunks) {
    for (int i = 0; i < std::ssize(gids); ++i) {
      if ((gids[i] & ~kGidFlags) != 0)
        visit(Cell{area.x + i % area.width, area.y + i / area.width}, gids[i]);
    }
  }
}

/// The least rectangle round some cells.
class CellBounds {
 public:
  void include(Cell cell) {
    first_ = {std::min(first_.x, cell.x), std::min(first_.y, cell.y)};
    last_ = {std::max(last_.x, cell.x), std::max(last_.y, cell.y)};
  }

  /// One cell at the origin if there are none.
  [[nodiscard]] Rect area() const {
    if (first_.x > last_.x) return {0, 0, 1, 1};
    return {first_.x, first_.y, last_.x - first_.x + 1, last_.y - first_.y + 1};
  }

 private:
  Cell first_{INT32_MAX, INT32_MAX};
  Cell last_{INT32_MIN, INT32_MIN};
};

}  // namespace gridcast::internal
