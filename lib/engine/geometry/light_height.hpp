#pragma once

#include "engine/world/world.hpp"

// The height of a light that is given none.
namespace gridcast::internal {

/// Half of the wall height. Where that would be in or under the floor, it counts from the floor.
double lightHeightIn(const World& world, const Tile& tile);

/// A light on a border gets the lowest height at which it can shine into one of the cells there.
double lightHeightAt(const World& world, Vec2 point);

/// Where a light is that a shot has moved. While its height is still the default of its first
/// place, it rises over any floor that calls for more.
Vec3 liftedLight(const World& world, const Light& light, Vec3 position);

}  // namespace gridcast::internal
