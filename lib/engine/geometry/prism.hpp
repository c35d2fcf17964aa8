#pragma once

#include <optional>

#include "engine/geometry/box.hpp"

namespace gridcast::internal {

/// A Solid in its place on the map.
class Prism {
 public:
  /// `origin` is in cells. It is the corner of `owner` unless the solid is a wall that has slid.
  Prism(const World& world, const Solid& solid, Cell owner, Vec2 origin)
      : world_(world), solid_(solid), owner_(owner), origin_(origin) {}
  Prism(const World& world, const Solid& solid, Cell owner)
      : Prism(world, solid, owner, toVec2(owner)) {}

  [[nodiscard]] const Solid& solid() const { return solid_; }

  /// Where a point of the outline lies in the world, and the reverse.
  [[nodiscard]] Vec2 toWorld(Vec2 fraction) const { return (origin_ + fraction) * world_.cellSize; }
  [[nodiscard]] Vec2 toFraction(Vec2 point) const { return point / world_.cellSize - origin_; }

  /// The part of the hit that lies within the passage.
  [[nodiscard]] std::optional<Hit> hit(const Passage& passage) const;

  /// From a point of the world to the footprint, in cells; 0 inside it.
  [[nodiscard]] double distanceTo(Vec2 point) const;

 private:
  /// Where the whole line of a ray is within the footprint.
  struct Chord {
    double enter;
    double exit;
    Vec2 outwards;  ///< Where it enters; of any length.
  };
  [[nodiscard]] std::optional<Chord> chordOfPolygon(const Ray& ray) const;
  [[nodiscard]] std::optional<Chord> chordOfPanel(const Ray& ray) const;
  [[nodiscard]] std::optional<Chord> chordOfCircle(const Ray& ray, const Circle& circle) const;
  void setMaterial(Hit& hit) const;

  const World& world_;
  const Solid& solid_;
  Cell owner_;
  Vec2 origin_;
};

/// The compass side that is nearest to a normal.
Face faceOf(Vec2 normal);

}  // namespace gridcast::internal
