#pragma once

#include <optional>
#include <vector>

#include "engine/motion/route.hpp"

namespace gridcast::internal {

/// What the camera does at a named point of a route.
struct Stop {
  double pause = 0;
  std::optional<double> heading;
};

struct Pacing {
  std::vector<Stop> stops;  ///< One for each of the course's arrivals.
  double moving = 0;        ///< The seconds in which the camera is not pausing.
  bool eases = false;
  bool loops = false;
};

/// Gives a course's tracks the clock and the glances that make it start at time 0, slow down for
/// each pause and look about. It goes faster in between, so that the total time is as asked.
void pace(Route::Course& course, const Pacing& pacing);

}  // namespace gridcast::internal
