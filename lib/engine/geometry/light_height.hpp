#pragma once

#include "engine/world/world.hpp"

// The height of a light that is given none.
namespace gridcast::internal {

/// Half of the wall height. Where that would be in or under the floor, it counts from the floor.
double lightHeightIn(const World& world, const Tile& tile);

/// A light on a border gets the lowest height at which it can shine into one of the cells there.
double lightHeightAt(const World& world, Vec2 point);

/// The height of a light with no `z` that has been moved. It rises over any floor that calls for
/// more than its first place did.
double heightOfMovedLight(const World& world, const Light& light, Vec2 point);

}  // namespace gridcast::internal
