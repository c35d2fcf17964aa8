#pragma once

#include <algorithm>
#include <limits>

#include "engine/render/frame.hpp"
#include "engine/render/planes.hpp"

namespace gridcast::internal {

/// What turns a depth in a column into the true one, whatever the fisheye strategy.
inline double trueDepthPerDepth(const Frame& frame, int column) {
  const Vec2 perDepth = frame.column(column).perDepth;
  // The outermost ray of a view just under 180 degrees can round to 90 degrees aside, or more.
  return frame.camera().table().isCylinder()
             ? length(perDepth)
             : std::max(0.0, dot(perDepth, frame.camera().forward()));
}

/// Only the sky is infinitely far.
constexpr auto kLargestDepth = static_cast<double>(std::numeric_limits<float>::max());
inline float toDepth(double depth) { return static_cast<float>(std::min(depth, kLargestDepth)); }

/// Fills some rows of every plane but the colour, from the spans that the colours come from. It
/// works on one pixel at a time, and defines the result.
void fillSurfacePlanes(const Frame& frame, Rows rows, const Planes& planes);

}  // namespace gridcast::internal
