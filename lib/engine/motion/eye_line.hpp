#pragma once

#include <span>
#include <vector>

#include "engine/motion/track.hpp"
#include "engine/motion/trail_finder.hpp"

namespace gridcast::internal {

struct TimedPoint {
  Vec2 position;  ///< In world units.
  double time = 0;
};

/// A place on a route, in cells, and when the camera is there.
struct RouteSample {
  GroundPoint place;
  double time = 0;
};

/// Evenly spaced places on a line, and its end. Their ground is left to the caller.
std::vector<RouteSample> samplesAlong(std::span<const TimedPoint> line, Vec2 cellSize);

/// The eye's height along such samples, smoothed over steps and lowered under low ceilings.
Track eyeLine(const RouteBody& body, std::span<const RouteSample> samples);

}  // namespace gridcast::internal
