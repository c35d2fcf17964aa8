#pragma once

#include <cmath>

#include "engine/world/world.hpp"

namespace gridcast::internal {

/// What a solid is made of, where a ray meets it.
struct Material {
  SurfaceKind kind = SurfaceKind::Wall;
  bool seeThrough = false;
  TextureId side = kNoTexture;
  TextureId top = kNoTexture;  ///< None where there is no such face to see, as for the next.
  TextureId underside = kNoTexture;
  SurfaceKind undersideKind = SurfaceKind::Wall;
  float shade = 1;  ///< What the side must still be multiplied by.
};

/// How a ray comes to be in a solid's footprint.
enum class Entry : std::uint8_t {
  ThroughSide,
  FromNeighbour,  ///< The solid before it hides this side, though perhaps not the top.
  AtOrigin,       ///< The ray begins over the solid, so there is no side and no normal.
};

enum class Part : std::uint8_t {
  Structure,  ///< A cell's wall or door.
  Solid,
  FloorStep,    ///< From here on the floor is at `top`. Where it falls, the side has no height.
  CeilingStep,  ///< The same for the ceiling, and `base`.
};

/// A place on a ray, and across the texture of a side.
struct SidePoint {
  double steps;
  double u;
};

/// A ray meeting an upright solid. It holds all that drawing and movement need, for any shape.
struct Hit {
  double steps = 0;  ///< Where the ray enters the solid's footprint.
  double exit = 0;   ///< Where it leaves. For a thin panel, that is the same place.
  Entry entry = Entry::ThroughSide;
  Part part = Part::Structure;
  bool closesBelow = false;  ///< No line of sight passes under it,
  bool closesAbove = false;  ///< or over it.
  Layer layer = kWallLayer;
  Vec2 point;
  Vec2 normal;      ///< Of unit length, pointing out of the solid.
  double base = 0;  ///< The solid runs from this height,
  double top = 0;   ///< up to this one.

  Material material;
  double u = 0;             ///< Across the side's texture, from 0 on the left as seen from outside.
  double textureWidth = 1;  ///< The length in the world over which u goes from 0 to 1.
  double textureBase = 0;  ///< A height at which the texture has its bottom edge; not above `base`.
  double radius = 0;       ///< Of a round side.

  // For ids, labels and messages.
  Cell cell;
  Face face = Face::Top;
};

/// Whether two hits of one ray are at the same place, but for rounding.
inline bool areEquallyFar(const Hit& a, const Hit& b) {
  constexpr double kRounding = 1e-9;
  return std::abs(a.steps - b.steps) <= kRounding * a.steps;
}

/// Whether they are on sides that overlap in one plane or cylinder. Sides that only cross do not.
inline bool coincide(const Hit& a, const Hit& b) {
  constexpr double kLargestSine = 1e-6;
  return areEquallyFar(a, b) && a.entry == Entry::ThroughSide && b.entry == Entry::ThroughSide &&
         a.base < b.top && b.base < a.top && (a.radius > 0) == (b.radius > 0) &&
         std::abs(cross(a.normal, b.normal)) < kLargestSine;
}

}  // namespace gridcast::internal
