#include "engine/geometry/pushed_walls.hpp"

#include <cmath>

namespace gridcast::internal {

namespace {

/// It looks as the wall does in its cell.
Solid solidOfWall(const World& world, Cell cell) {
  const Tile& tile = world.tileAt(cell);
  SideTextures sides{};
  for (const Face face : kSides)
    sides[indexOf(face)] = textureOfSide(tile, face, world.tileAt(beyond(cell, face)));
  return {.outline = Outline::box({0, 0}, {1, 1}),
          .base = tile.floorHeight,
          .top = tile.height,
          .seeThrough = tile.seeThrough,
          .sides = sides,
          .slanting = sides,
          .topTexture = tile.textureOf(Face::Top),
          .underside = tile.textureOf(Face::Top),
          .textureBase = tile.floorHeight};
}

}  // namespace

PushedWalls::PushedWalls(const World& world, const Pushes& pushes) : world_(world) {
  for (const auto& [cell, slide] : pushes) {
    if (slide == Vec2{}) continue;
    const Tile& tile = world.tileAt(cell);
    Wall& wall = walls_[cell] = {tile, solidOfWall(world, cell), toVec2(cell) + slide};
    wall.vacated.structure = Structure::Open;
    const Cell first = cellHolding(wall.origin);
    const Cell last{static_cast<int>(std::ceil(wall.origin.x)),
                    static_cast<int>(std::ceil(wall.origin.y))};
    owners_.emplace(first, cell);
    if (last != first) owners_.emplace(last, cell);
  }
}

}  // namespace gridcast::internal
