#pragma once

#include <span>
#include <vector>

#include "render/camera.hpp"
#include "render/grid_walk.hpp"

namespace gridcast {

/// A ray meeting a wall or a door.
struct Hit {
  const Tile* tile = nullptr;
  Cell cell;
  Face face = Face::Top;  ///< `Top` for a wall that the camera hovers over.
  Vec2 point;
  double steps = 0;
  double exit = 0;  ///< Where the ray leaves the cell.
  double u = 0;
  double slide = 0;      ///< How far a door is open.
  bool covered = false;  ///< The wall before it hides this face, though perhaps not the top.
};

/// A hit as one column draws it. That differs from the hit only in strips wider than a column.
struct Sight {
  double depth = 0;
  double u = 0;
};

/// Casts the rays of one frame, and tells what each column sees.
class Caster {
 public:
  Caster(const World& world, const Shot& shot, const Camera& camera);

  /// Moves on to a column, casting a ray if that begins a new strip.
  void look(int column);

  [[nodiscard]] const LensRay& lensRay() const { return camera_.table().strip(strip_); }
  [[nodiscard]] const Ray& ray() const { return ray_; }

  /// Near to far, as far as anything can be seen.
  [[nodiscard]] std::span<const Hit> hits() const { return hits_; }
  [[nodiscard]] Sight sight(const Hit& hit) const;

 private:
  void cast();
  void meet(const Tile& tile, const Crossing& crossing, double exit);
  void meetWall(const Tile& tile, const Crossing& crossing, double exit);
  void meetDoor(const Tile& tile, const Crossing& crossing, double exit);
  void add(Hit hit, double line);
  [[nodiscard]] double uAt(const Hit& hit, Vec2 point) const;

  const World& world_;
  const Shot& shot_;
  const Camera& camera_;
  Cell start_;
  double tallest_ = 0;
  int column_ = 0;
  int strip_ = -1;
  Ray ray_;
  double range_ = 0;  ///< Beyond this many steps, even the tallest wall is hidden.
  std::vector<Hit> hits_;
};

}  // namespace gridcast
