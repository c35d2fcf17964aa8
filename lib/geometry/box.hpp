#pragma once

#include <optional>

#include "geometry/grid_walk.hpp"
#include "geometry/hit.hpp"

namespace gridcast::internal {

// The shapes that line up with the grid: a wall fills its cell, and a door is a panel across the
// middle of one. `entry` and `exit` say where the ray enters and leaves the cell.

Hit hitWall(const World& world, const Ray& ray, const Crossing& entry, double exit);

/// Nothing if the ray misses the panel, or goes through the gap that `open` leaves.
std::optional<Hit> hitDoor(const World& world, const Ray& ray, const Crossing& entry, double exit,
                           double open);

/// The texture coordinate at a point in the plane of a side, which has slid by a share of its
/// width. It runs past 0 and 1 beyond the side's ends.
double uOnSide(const World& world, Cell cell, Face face, Vec2 point, double slide);

}  // namespace gridcast::internal
