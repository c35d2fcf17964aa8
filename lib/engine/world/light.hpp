#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/core/vec2.hpp"

namespace gridcast::internal {

/// Factors for red, green and blue.
struct Brightness {
  double r = 1;
  double g = 1;
  double b = 1;

  friend constexpr bool operator==(const Brightness&, const Brightness&) = default;
};

/// What a path can change in a light.
struct LightState {
  std::optional<Vec3> position;  ///< None for a lamp on the camera.
  double intensity = 1;
  bool followsFloor = false;  ///< Nothing has given a `z`, so whatever moves it must set that too.
};

struct Light {
  LightState state;
  double radius = 1;
  Brightness color;
  std::string name;
};

/// Angles are in degrees.
struct Sun {
  double heading = 0;  ///< Towards it, as for a camera.
  double elevation = 45;
  Brightness color;
  double intensity = 1;
};

struct Illumination {
  Brightness ambient;
  std::vector<Light> lights;
  std::optional<Sun> sun;

  /// Whether it changes no colour.
  [[nodiscard]] bool isNeutral() const { return ambient == Brightness{} && lights.empty() && !sun; }
};

}  // namespace gridcast::internal
