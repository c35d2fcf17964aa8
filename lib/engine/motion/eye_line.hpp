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

/// The height of an eye that glides over steps and stoops under what is low. The footfalls must be
/// evenly spaced, kSamplesInCell to a cell.
Track eyeLine(const Walker& walker, std::span<const RouteSample> samples);
constexpr int kSamplesInCell = 32;

}  // namespace gridcast::internal
