#pragma once

#include <map>

#include "scene/world.hpp"

namespace gridcast {

/// Angles are in degrees.
struct Pose {
  Vec2 position;
  double z = 0.5;
  double heading = 0;  ///< Clockwise on the map from east, in [0, 360).
  double pitch = 0;    ///< Up is positive.
};

/// All that can change from one frame to the next.
struct Shot {
  Pose pose;
  double fov = 66;
  std::map<Cell, double> doors;      ///< How far these doors are open, in place of the legend.
  std::map<int, Placement> sprites;  ///< Where these sprites stand, by index.

  [[nodiscard]] double doorOpen(Cell cell, const Tile& tile) const {
    const auto moved = doors.find(cell);
    return moved == doors.end() ? tile.doorOpen : moved->second;
  }
  [[nodiscard]] Placement placementOf(int index, const Sprite& sprite) const {
    const auto moved = sprites.find(index);
    return moved == sprites.end() ? sprite.placement : moved->second;
  }
};

}  // namespace gridcast
