#pragma once

#include <array>
#include <optional>

#include "import/tiled_objects.hpp"
#include "world/world.hpp"

namespace gridcast::internal {

/// What a tile layer stands for, by its name.
enum class LayerRole { Walls, Floor, Ceiling };
constexpr Names<3> namesOf(LayerRole /*tag*/) { return {"walls", "floor", "ceiling"}; }

/// The tile layers of a map, laid over one another in a grid that begins at (0, 0).
class TiledGrid {
 public:
  using Layers = std::array<std::optional<Node>, 3>;  ///< By LayerRole.

  TiledGrid(const Node& map, const Layers& layers, const TiledObjects& objects);

  /// Where the grid's first cell is in Tiled. It is not (0, 0) only in an infinite map.
  [[nodiscard]] Vec2 origin() const { return {1.0 * area_.x, 1.0 * area_.y}; }

  [[nodiscard]] bool isOpen(Vec2 point) const;

  /// An open cell near the middle, on a floor tile if there are any, looking the longest way.
  [[nodiscard]] std::optional<TiledObjects::Player> findStart() const;

  /// Writes the rows and the legend.
  void describe(Tilesets& tilesets, Draft& draft) const;

 private:
  /// The tiles in one cell.
  struct Stack {
    Gid wall = kNoTile;
    Gid floor = kNoTile;
    Gid ceiling = kNoTile;

    [[nodiscard]] bool isWall() const { return wall != kNoTile; }
    friend auto operator<=>(const Stack&, const Stack&) = default;
  };

  Location location_;
  Rect area_;
  Raster<Stack> stacks_;
};

}  // namespace gridcast::internal
