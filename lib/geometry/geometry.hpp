#pragma once

#include <optional>
#include <string>

#include "geometry/box.hpp"
#include "world/shot.hpp"

namespace gridcast::internal {

/// Says where things are solid, to cameras, routes and anyone else. It is a cheap view of a world
/// and of its doors at one moment, both of which must outlive it.
class Geometry {
 public:
  /// With the doors as the legend has them.
  explicit Geometry(const World& world) : world_(world) {}
  Geometry(const World& world, const DoorStates& doors) : world_(world), doors_(&doors) {}

  [[nodiscard]] const World& world() const { return world_; }

  /// Passes `visit` the hits on a ray that begins on the map, from near to far. No cell is entered
  /// that begins `reach` steps away or more, and each call returns the reach from then on.
  template <class Visit>
  void trace(const Ray& ray, double reach, Visit visit) const {
    trace(ray, world_.cellAt(ray.origin), reach, visit);
  }

  /// For many rays from one point, whose cell is `start`.
  template <class Visit>
  void trace(const Ray& ray, Cell start, double reach, Visit visit) const {
    GridWalk walk(ray, start, world_.cellSize);
    if (const auto hit = hitIn(ray, {start}, walk.exit())) reach = visit(*hit);
    while (walk.exit() < reach) {
      const Crossing crossing = walk.next();
      if (!world_.contains(crossing.cell)) {
        if (crossing.grazing) continue;
        return;
      }
      if (world_.tileAt(crossing.cell).structure == Structure::Open) continue;
      // A copy, so that the common open cell is never stored to memory.
      if (const auto hit = hitIn(ray, {crossing.cell, crossing.face, crossing.steps}, walk.exit()))
        reach = visit(*hit);
    }
  }

  struct SidePoint {
    double steps;
    double u;  ///< Not kept within 0 and 1.
  };

  /// Where another ray meets the side that was hit, taken as an endless plane.
  [[nodiscard]] std::optional<SidePoint> meetSideOf(const Hit& hit, const Ray& ray) const;

  [[nodiscard]] static Level floorOf(const Tile& tile) { return {0, tile.floor}; }
  [[nodiscard]] Level ceilingOf(const Tile& tile) const {
    return {world_.wallHeight, tile.ceiling};
  }

  /// No hit has a higher top.
  [[nodiscard]] double highestTop() const;

  /// From 0 to 1; 0 for a cell without a door.
  [[nodiscard]] double doorOpen(Cell cell) const;

  /// Whether nobody can walk in a cell. Doors open for those who come.
  [[nodiscard]] bool isBlocked(Cell cell) const {
    return !world_.contains(cell) || world_.tileAt(cell).structure == Structure::Wall;
  }

  /// Whether a walker can make this step to a neighbour in, or past, a cell.
  [[nodiscard]] bool allowsStep(Cell cell, Cell step) const;

  /// Why no camera can be at this place and eye height, as in "is inside the wall (4, 2)".
  [[nodiscard]] std::optional<std::string> obstacleAt(Vec2 position, double z) const;

 private:
  [[nodiscard]] std::optional<Hit> hitIn(const Ray& ray, const Crossing& entry, double exit) const;

  const World& world_;
  const DoorStates* doors_ = nullptr;
};

}  // namespace gridcast::internal
