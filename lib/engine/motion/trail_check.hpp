#pragma once

#include <span>

#include "engine/motion/trail_finder.hpp"

namespace gridcast::internal {

/// Whether an agent that steers along a trail gets to its end. A trail may touch the edge of a
/// drop, so it can lead through a gap, such as the corner between two pits, that has no room for
/// one.
bool canAgentFollow(const RouteBody& body, std::span<const GroundPoint> trail);

}  // namespace gridcast::internal
