#pragma once

#include <optional>

#include "scene/world.hpp"

namespace gridcast {

/// A line of sight in the world. Positions on it are counted in steps of `direction`.
struct Ray {
  Vec2 origin;
  Vec2 direction;
  double length = 1;      ///< Of one step.
  double correction = 1;  ///< The lens's table entry.

  [[nodiscard]] Vec2 at(double steps) const { return origin + direction * steps; }

  /// Where the ray meets the endless line that runs like `face` through the coordinate `line`.
  [[nodiscard]] std::optional<double> stepsToLine(Face face, double line) const {
    const double speed = runsEastWest(face) ? direction.y : direction.x;
    const double gap = line - (runsEastWest(face) ? origin.y : origin.x);
    if (speed == 0 || gap / speed < 0) return std::nullopt;
    return gap / speed;
  }
};

}  // namespace gridcast
