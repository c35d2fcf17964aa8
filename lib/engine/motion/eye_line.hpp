#pragma once

#include <span>

#include "engine/motion/track.hpp"
#include "engine/motion/trail_finder.hpp"

namespace gridcast::internal {

/// A place on a route, in cells, and when the camera is there.
struct Footfall {
  Foothold foothold;
  double time = 0;
};

/// The height of an eye that glides over steps and stoops under what is low. The footfalls must be
/// evenly spaced, kFootfallsInCell to a cell.
Track eyeLine(const Walker& walker, std::span<const Footfall> footfalls);
constexpr int kFootfallsInCell = 32;

}  // namespace gridcast::internal
