#pragma once

#include <optional>
#include <vector>

#include "scenes/scene/scene.hpp"

namespace gridcast::internal::testing {

/// A second renderer for worlds with solids and light. The world is a list of convex bodies, and
/// every line of sight and every shadow ray is tried in three dimensions against all of them.
class SolidOracle {
 public:
  SolidOracle(const World& world, Shot shot);

  struct Meeting {
    double steps;
    Vec3 normal;
    SurfaceKind kind;
    int id;
    TextureId texture;  ///< That of the top of the wall, door or solid.
  };

  /// Nothing for the sky. Where two bodies of a cell have a face in common, the later is met.
  [[nodiscard]] std::optional<Meeting> firstOn(Vec3 from, Vec3 direction) const;

  /// By the manual's formula. Nothing near a light, or within `margin` of a shadow's edge.
  [[nodiscard]] std::optional<Brightness> lightAt(Vec3 point, Vec3 normal, double margin) const;

 private:
  struct Body {
    Outline outline;
    Vec2 origin;  ///< In cells.
    double base;
    double top;
    int id;
    SurfaceKind sides = SurfaceKind::Wall;
    SurfaceKind lids = SurfaceKind::Wall;
    bool seeThrough = false;
    TextureId texture = kNoTexture;
  };
  struct Crossing {
    double enter;
    double exit;
    Vec3 normal;
  };

  void addCell(Cell cell);
  [[nodiscard]] std::optional<Crossing> crossingOf(const Body& body, Vec3 from,
                                                   Vec3 direction) const;
  [[nodiscard]] bool isBlocked(Vec3 from, Vec3 direction, double steps) const;

  const World& world_;
  Shot shot_;
  std::vector<Body> bodies_;
};

}  // namespace gridcast::internal::testing
