#pragma once

#include <algorithm>
#include <array>

#include "engine/render/camera.hpp"
#include "engine/render/span.hpp"

namespace gridcast::internal {

/// Whether any colour differs from its texture's, before fog.
inline bool needsLighting(const World& world) {
  return !world.illumination.isNeutral() || (world.relief && world.relief->sideShade != 1);
}

/// Red, green and blue factors, as the painters use them.
using Gain = std::array<float, 3>;

/// Light is worked out in floats, from the eye and in units of about a cell, which keeps it precise
/// in a large map and at any scale.
class LightSpace {
 public:
  /// Nothing is taken to be further than this, so that no square overflows.
  static constexpr double kFarthest = 1e7;

  LightSpace(const World& world, const Pose& pose)
      : eye_{pose.position, pose.z}, unit_(unitOf(world)) {}

  static double unitOf(const World& world) {
    return std::min({world.cellSize.x, world.cellSize.y, world.wallHeight});
  }
  static float bounded(double value) {
    return static_cast<float>(std::clamp(value, -kFarthest, kFarthest));
  }

  [[nodiscard]] double unit() const { return unit_; }
  [[nodiscard]] Vec3 fromWorld(const Vec3& point) const { return (point - eye_) / unit_; }
  [[nodiscard]] Vec2 toWorld(Vec2 point) const { return eye_.map + point * unit_; }

 private:
  Vec3 eye_;
  double unit_;
};

inline Exposure exposureAlong(Vec2 offset) {
  return {LightSpace::bounded(offset.x), LightSpace::bounded(offset.y)};
}

struct Float3 {
  float x = 0;
  float y = 0;
  float z = 0;
};

inline Float3 toFloats(Vec3 point) {
  return {LightSpace::bounded(point.map.x), LightSpace::bounded(point.map.y),
          LightSpace::bounded(point.z)};
}

/// The points p for which `normal . p + offset` is not negative.
struct HalfSpace {
  Float3 normal;
  float offset = 0;
};

/// A part of the map that holds some spans: all within `spread * far` of a stretch of one ray from
/// the eye.
struct Sector {
  Vec2 direction;
  double near = 0;
  double far = 0;
  double spread = 0;
};

}  // namespace gridcast::internal
