#include "engine/geometry/pushed_walls.hpp"

#include <cmath>

namespace gridcast::internal {

PushedWalls::PushedWalls(const World& world, const Pushes& pushes) : world_(world) {
  for (const auto& [cell, slide] : pushes) {
    if (slide == Vec2{}) continue;
    const Tile& tile = world.tileAt(cell);
    const SideTextures sides{tile.faces[0], tile.faces[1], tile.faces[2], tile.faces[3]};
    Wall& wall = walls_[cell] = {
        tile,
        {Outline::box({0, 0}, {1, 1}), tile.floorHeight, tile.height, tile.seeThrough, sides, sides,
         tile.textureOf(Face::Top), tile.textureOf(Face::Top)},
        toVec2(cell) + slide};
    wall.vacated.structure = Structure::Open;
    const Cell first = cellHolding(wall.origin);
    const Cell last{static_cast<int>(std::ceil(wall.origin.x)),
                    static_cast<int>(std::ceil(wall.origin.y))};
    owners_.emplace(first, cell);
    if (last != first) owners_.emplace(last, cell);
  }
}

}  // namespace gridcast::internal
