#pragma once

#include <algorithm>
#include <cmath>
#include "engine/geometry/hit.hpp"
#include "engine/geometry/ray.hpp"
#include "engine/world/lens.hpp"

namespace gridcast::internal {

// Ways in which other raycasters round, and which a lens can copy.

/// Where a ray that marches `stride` of its steps at a time first finds itself past a side.
inline SidePoint overshoot(const Hit& hit, const Ray& ray, double stride) {
  const double steps = std::ceil(hit.steps / stride) * stride;
  const double u =
      hit.u + cross(ray.direction, hit.normal) * (steps - hit.steps) / hit.textureWidth;
  return {steps, u - std::floor(u)};
}

/// The u that, rounded down as usual, gives the texel which another rule gives.
inline double roundedAs(TexelColumns rule, double u, int width) {
  if (rule == TexelColumns::Nearest) return std::min(u + 0.5 / width, 1.0);
  if (rule == TexelColumns::Down || u < 0.5) return u;
  u += 1.0 / width;
  return u < 1 ? u : u - 1;
}

struct RowMapping {
  double vAtHorizon;
  double vPerRow;
};

/// The same for a texture that covers a whole number of rows, and begins on one.
inline RowMapping onWholeRows(RowMapping exact) {
  // The nudges keep what is whole in exact arithmetic from falling just short.
  const double rows = std::max(1.0, std::floor(1 / exact.vPerRow + 1e-9));
  return {std::floor(rows * exact.vAtHorizon + 1e-9) / rows + 2e-7, 1 / rows};
}

}  // namespace gridcast::internal
