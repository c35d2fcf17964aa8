#pragma once

#include <optional>

#include "engine/world/world.hpp"

namespace gridcast::internal {

/// A half-line on the map. Positions on it are in steps of `direction`, whatever its length.
struct Ray {
  Vec2 origin;
  Vec2 direction;

  [[nodiscard]] Vec2 at(double steps) const { return origin + direction * steps; }

  /// Where the ray meets the endless line that runs like `face` through the coordinate `line`.
  [[nodiscard]] std::optional<double> stepsToLine(Face face, double line) const {
    const double speed = runsEastWest(face) ? direction.y : direction.x;
    const double gap = line - (runsEastWest(face) ? origin.y : origin.x);
    if (speed == 0 || gap / speed < 0) return std::nullopt;
    return gap / speed;
  }
};

}  // namespace gridcast::internal
