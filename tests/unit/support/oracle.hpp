#pragma once

#include <vector>

#include "engine/render/span.hpp"
#include "scenes/scene/scene.hpp"

namespace gridcast::internal::testing {

/// A second renderer that shares no geometry with the first: it has no grid stepping, spans or
/// tables, uses libm, and intersects each ray with every surface of the world.
class Oracle {
 public:
  explicit Oracle(const Scene& scene);

  struct Surface {
    SurfaceKind kind = SurfaceKind::Sky;
    Face face = Face::Top;
    int id = -1;
    double distance = 0;  ///< On the map.
    TextureId texture = kNoTexture;
    double u = 0;
    double v = 0;
    bool blends = false;
  };

  /// All the faces and sprites that a column's ray crosses on the map, near to far.
  [[nodiscard]] std::vector<Surface> crossings(int column) const;

  struct Pixel {
    Color color;
    Surface surface;  ///< The nearest that is at least half opaque.
    double depth = 0;
    bool onTexelEdge = false;
  };

  /// `y` is a screen position: a row plus one half.
  [[nodiscard]] Pixel pixel(int column, double y) const;

  /// The line of sight through a screen position, with one unit of distance on the map to a step.
  [[nodiscard]] Vec3 sightAt(int column, double y) const;
  [[nodiscard]] double angleOf(int column) const;

 private:
  [[nodiscard]] Vec2 directionOf(int column) const;
  [[nodiscard]] double depthPerDistance(int column) const;
  void crossCell(Cell cell, Vec2 direction, std::vector<Surface>& found) const;
  void crossSprites(Vec2 direction, std::vector<Surface>& found) const;
  void crossLevels(Vec2 direction, double climb, std::vector<Surface>& found) const;

  const World& world_;
  const Lens& lens_;
  Shot shot_;
  double scale_;
};

}  // namespace gridcast::internal::testing
