#pragma once

#include <algorithm>
#include <optional>

#include "engine/geometry/solid_sprites.hpp"
#include "engine/world/shot.hpp"

namespace gridcast::internal {

/// Ahead and to the right in world units, and then a turn in degrees.
struct Step {
  double ahead = 0;
  double right = 0;
  double turn = 0;
};

/// Moves a round body that stands on the ground. It keeps no state, so that a pose and a step
/// always give the same pose. Doors stay as the legend has them. Lengths are in world units.
class Mover {
 public:
  explicit Mover(const World& world) : world_(world), solidSprites_(world) {}

  /// The body slides along what it meets. Its eye keeps its height above the ground.
  [[nodiscard]] Pose move(const Pose& from, const Step& step, double radius) const;

  /// The same, or nothing if the body would touch something.
  [[nodiscard]] std::optional<Pose> moveFreely(const Pose& from, const Step& step,
                                               double radius) const;

  /// How far the nearest thing in the way is, but no more than `range`.
  [[nodiscard]] double clearanceAt(const Pose& pose, double range) const;

  /// Whether a cell as a whole lets someone in who stands on `ground`. Its solids may be stairs, so
  /// a cell that has any is never too low.
  [[nodiscard]] bool admits(Cell cell, double ground, double eyeHeight) const;

  /// The floor, or the top of a solid that is less than half a wall above it.
  [[nodiscard]] double groundAt(Vec2 point) const;

  [[nodiscard]] double shorterCellSide() const {
    return std::min(world_.cellSize.x, world_.cellSize.y);
  }

 private:
  struct Slide {
    Vec2 position;
    bool hasTouched = false;
  };
  class Nearest;

  [[nodiscard]] Nearest nearestTo(Vec2 point, double eyeHeight, double range) const;
  void offerContents(Cell cell, double ground, double eyeHeight, Nearest& nearest) const;
  [[nodiscard]] Slide slide(const Pose& from, const Step& step, double radius) const;
  [[nodiscard]] Pose arrive(const Pose& from, const Step& step, Vec2 position) const;

  const World& world_;
  SolidSprites solidSprites_;
};

}  // namespace gridcast::internal
