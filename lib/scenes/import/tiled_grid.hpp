#pragma once

#include <optional>

#include "scenes/import/tiled_legend.hpp"
#include "scenes/import/tiled_roles.hpp"

namespace gridcast::internal {

/// The tile layers and rectangles of a map, laid over one another in a grid that begins at (0, 0).
class TiledGrid {
 public:
  /// The layers' offsets are from the walls, in tiles. `extent` is the size of a finite map.
  TiledGrid(const Node& map, std::optional<Size> extent,
            const ByRole<std::vector<PlacedLayer>>& layers, const TiledObjects& objects,
            TiledLegend& legend);

  /// Where the grid's first cell is in Tiled. It is not (0, 0) only in an infinite map.
  [[nodiscard]] Vec2 origin() const { return {1.0 * area_.x, 1.0 * area_.y}; }

  /// Writes the rows and the legend. Those below need this first.
  void describe(const TiledObjects& objects, TiledLegend& legend, Draft& draft);

  [[nodiscard]] bool isOpen(Vec2 point) const;

  /// `point` must lie on the grid.
  [[nodiscard]] const TileStack& stackAt(Vec2 point) const;

  /// An open cell near the middle, on a floor tile if there are any, looking the longest way.
  [[nodiscard]] std::optional<TiledObjects::Player> findStart() const;

 private:
  [[nodiscard]] std::optional<Gid> floorAmongWalls(const TiledObjects& objects) const;
  void openFullLayer(const TiledObjects& objects, Draft& draft);
  void layRectangles(const TiledObjects& objects, TiledLegend& legend);

  Location location_;
  Rect area_;
  Raster<TileStack> stacks_;
  std::vector<bool> isOpen_;
};

}  // namespace gridcast::internal
