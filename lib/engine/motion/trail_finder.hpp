#pragma once

#include <optional>
#include <vector>

#include "engine/motion/route_body.hpp"

namespace gridcast::internal {

/// A point in cells, and the height of the ground there.
struct GroundPoint {
  Vec2 point;
  double ground = 0;
};

/// Straight legs that a body can take from `from` to `to`, both included, or nothing if there are
/// none. Unlike WayFinder, it looks within cells. Throws an Error if the search passes its limit.
std::optional<std::vector<GroundPoint>> findTrail(const RouteBody& body, const GroundPoint& from,
                                                  Vec2 to);

}  // namespace gridcast::internal
