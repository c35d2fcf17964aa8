#include "engine/geometry/light_height.hpp"

#include <algorithm>

#include "engine/geometry/geometry.hpp"

namespace gridcast::internal {

double lightHeightIn(const World& world, const Tile& tile) {
  const double half = world.wallHeight / 2;
  return half > tile.floorHeight ? half : tile.floorHeight + half;
}

double lightHeightAt(const World& world, Vec2 point) {
  constexpr double kOnBorder = 5e-4;  // In cells. From so near, `lightPlaceFor` moves it across.
  double lowest = kInfinity;
  for (const Vec2 corner : {Vec2{-1, -1}, {1, -1}, {1, 1}, {-1, 1}}) {
    const Tile& tile = world.tileAt(world.cellAt(point + corner * world.cellSize * kOnBorder));
    const double height = lightHeightIn(world, tile);
    if (height >= Geometry::groundOf(tile)) lowest = std::min(lowest, height);
  }
  return lowest < kInfinity ? lowest : lightHeightIn(world, world.tileAt(world.cellAt(point)));
}

double heightOfMovedLight(const World& world, const Light& light, Vec2 point) {
  const Vec3 first = light.state.position.value();
  return world.relief && point != first.map ? std::max(first.z, lightHeightAt(world, point))
                                            : first.z;
}

}  // namespace gridcast::internal
