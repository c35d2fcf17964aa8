#pragma once

#include <map>

#include "engine/world/world.hpp"

namespace gridcast::internal {

/// Angles are in degrees.
struct Pose {
  Vec2 position;
  double z = 0.5;
  double heading = 0;  ///< Clockwise on the map from east, in [0, 360).
  double pitch = 0;    ///< Up is positive.
};

/// How far these doors are open, in place of what the legend says.
using DoorStates = std::map<Cell, double>;

/// How far the walls of these cells have slid, in cells along one axis.
using Pushes = std::map<Cell, Vec2>;

/// All that can change from one frame to the next.
struct Shot {
  Pose pose;
  double fov = 66;
  DoorStates doors;
  std::map<int, Placement> sprites;  ///< Where these sprites stand, by index.
  Pushes pushes;
  std::map<int, LightState> lights;
  double time = 0;
  std::map<int, bool> visibility;  ///< Whether these sprites are there, by index.

  [[nodiscard]] Placement placementOf(int index, const Sprite& sprite) const {
    const auto moved = sprites.find(index);
    return moved == sprites.end() ? sprite.placement : moved->second;
  }
  [[nodiscard]] bool shows(int index, const Sprite& sprite) const {
    const auto changed = visibility.find(index);
    return changed == visibility.end() ? sprite.isVisible : changed->second;
  }
  [[nodiscard]] LightState stateOf(int index, const Light& light) const {
    const auto changed = lights.find(index);
    return changed == lights.end() ? light.state : changed->second;
  }
};

}  // namespace gridcast::internal
