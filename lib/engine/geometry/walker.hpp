#pragma once

#include <optional>

#include "engine/geometry/geometry.hpp"
#include "engine/geometry/solid_sprites.hpp"

namespace gridcast::internal {

inline double highestStepIn(const World& world) { return world.wallHeight / 3 * (1 + 1e-9); }

/// What must be free above the eye.
inline double headroomIn(const World& world) { return world.wallHeight / 50; }

/// Someone on foot in a world with steps and solids. Points and clearances are in cells, and
/// heights in world units. Doors open for a walker, and walls of any height are never climbed.
class Walker {
 public:
  /// `eyeHeight` is above the ground.
  Walker(const World& world, double eyeHeight);

  /// Whether a world has anything in the way but whole cells.
  static bool isNeededIn(const World& world);

  /// The height of the highest surface at a point that is not above `z`, or else of the floor.
  [[nodiscard]] double groundUnder(Vec2 point, double z) const;

  /// The lowest thing overhead, for someone who stands on `ground`.
  [[nodiscard]] double ceilingOver(Vec2 point, double ground) const;

  /// The ground that a step from `feet` leads to at a point, if there is room to stand there.
  [[nodiscard]] std::optional<double> stand(Vec2 point, double feet, double clearance) const;

  /// The same at the end of a straight walk. The ends themselves need no clearance.
  [[nodiscard]] std::optional<double> walk(Vec2 from, Vec2 to, double feet, double clearance) const;

  [[nodiscard]] double eyeHeight() const { return eyeHeight_; }
  [[nodiscard]] double highestStep() const { return highestStepIn(world_); }
  [[nodiscard]] double headroom() const { return headroomIn(world_); }

 private:
  [[nodiscard]] bool isInTheWay(Cell cell, Vec2 point, double ground, double clearance) const;

  const World& world_;
  Geometry geometry_;
  double eyeHeight_;
  SolidSprites solidSprites_;
};

}  // namespace gridcast::internal
