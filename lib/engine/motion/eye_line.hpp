#pragma once

#include <span>

#include "engine/motion/track.hpp"
#include "engine/motion/trail_finder.hpp"

namespace gridcast::internal {

/// A place on a route, in cells, and when the camera is there.
struct RouteSample {
  GroundPoint place;
  double time = 0;
};

/// The eye's height along a route, smoothed over steps and lowered under low ceilings. The samples
/// must be evenly spaced, kSamplesInCell to a cell.
Track eyeLine(const RouteBody& body, std::span<const RouteSample> samples);
constexpr int kSamplesInCell = 32;

}  // namespace gridcast::internal
