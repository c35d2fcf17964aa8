#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "engine/geometry/pushed_walls.hpp"

namespace gridcast::internal {

/// Says where things are solid, for rays and lights. It is a cheap view of a world and
/// of a shot, both of which must outlive it.
class Geometry {
 public:
  /// With the doors as the legend has them, and no wall pushed.
  explicit Geometry(const World& world) : world_(world) {}
  Geometry(const World& world, const DoorStates& doors, const Pushes& pushes);
  Geometry(const World& world, const Shot& shot) : Geometry(world, shot.doors, shot.pushes) {}

  [[nodiscard]] const World& world() const { return world_; }

  /// Whether there is nothing but a flat floor and ceiling, and whole cells of wall or door.
  [[nodiscard]] bool isPlain() const { return !world_.relief && !pushed_; }

  /// As it is in this shot.
  [[nodiscard]] const Tile& tileAt(Cell cell) const {
    const Tile* vacated = pushed_ ? pushed_->vacated(cell) : nullptr;
    return vacated != nullptr ? *vacated : world_.tileAt(cell);
  }

  /// Passes `visit` the hits on a ray that begins on the map, from near to far. No cell is entered
  /// that begins `reach` steps away or more, and each call returns the reach from then on.
  template <class Visit>
  void trace(const Ray& ray, double reach, Visit visit) const {
    std::vector<Hit> scratch;
    trace(ray, world_.cellAt(ray.origin), reach, scratch, visit);
  }

  /// For many rays from one point, whose cell is `start`.
  template <class Visit>
  void trace(const Ray& ray, Cell start, double reach, std::vector<Hit>& scratch,
             Visit visit) const {
    if (isPlain()) {
      tracePlain(ray, start, reach, visit);
    } else {
      traceWithRelief(ray, start, reach, scratch, visit);
    }
  }

  /// Where another ray meets the side that was hit, taken as an endless plane. So `u` is not kept
  /// within 0 and 1.
  [[nodiscard]] std::optional<SidePoint> meetSideOf(const Hit& hit, const Ray& ray) const;

  /// Passes `visit` a cell's solids, and any wall that has slid into it.
  template <class Visit>
  void forEachPrism(Cell cell, Visit visit) const {
    const Tile& tile = world_.tileAt(cell);
    for (const Solid& solid : tile.solids) visit(Prism(world_, solid, cell));
    if (pushed_) pushed_->forEachIn(cell, visit);
  }

  /// Without a sky, all above this is solid. With one, it is the top of the cell's roof, if any.
  [[nodiscard]] double roofOf(const Tile& tile) const {
    return world_.hasSky() && world_.relief ? world_.relief->highestCeiling : tile.ceilingHeight;
  }

  /// All below this is solid and opaque.
  [[nodiscard]] static double groundOf(const Tile& tile) {
    return tile.isOpaqueWall() ? tile.height : tile.floorHeight;
  }

  /// No hit has a higher top.
  [[nodiscard]] double highestTop() const;

  /// From 0 to 1; 0 for a cell without a door.
  [[nodiscard]] double doorOpen(Cell cell) const;

  /// Where a light shines from: just off any surface that it is on. None if it is inside a solid.
  [[nodiscard]] std::optional<Vec3> lightPlaceFor(Vec3 position) const;

  /// Where to ask whether a point is in a shadow. If it is on a surface, that is just off it, and
  /// on the side of `eye` if there is room on both.
  [[nodiscard]] Vec3 shadowPlaceFor(Vec3 point, Vec2 eye) const;

  /// Whether it touches something opaque, and is not deep inside it.
  [[nodiscard]] bool isOnSurface(const Vec3& point) const;

 private:
  /// Whether a point is inside something opaque, or so near as `margin` cells to its surface.
  [[nodiscard]] bool isInOpaque(Vec3 point, double margin) const;
  [[nodiscard]] bool isInOpaqueOf(Cell cell, Vec3 point, double margin) const;

  template <class Visit>
  void tracePlain(const Ray& ray, Cell start, double reach, Visit visit) const {
    GridWalk walk(ray, start, world_.cellSize);
    const auto isOpen = [tileAt = TileFinder(world_)](Cell cell) {
      return tileAt.contains(cell) && tileAt(cell).structure == Structure::Open;
    };
    const auto meet = [&](Cell cell, Face face, double steps, double exit) {
      const Tile& tile = world_.tileAt(cell);
      if (tile.structure == Structure::Open) return;
      const Passage passage{
          ray, {cell, face, steps}, exit, tile, world_.tileAt(beyond(cell, face))};
      if (tile.structure == Structure::Wall) {
        reach = visit(hitWall(world_, passage));
      } else if (const auto hit = hitDoor(world_, passage, doorOpen(cell))) {
        reach = visit(*hit);
      }
    };
    if (!isOpen(start)) meet(start, Face::Top, 0, walk.exit());
    while (walk.skip(isOpen, reach)) {
      const auto [cell, face, steps, grazing] = walk.next();
      if (world_.contains(cell)) {
        meet(cell, face, steps, walk.exit());
      } else if (!grazing) {
        return;
      }
    }
  }

  template <class Visit>
  void traceWithRelief(const Ray& ray, Cell start, double reach, std::vector<Hit>& hits,
                       Visit visit) const {
    GridWalk walk(ray, start, world_.cellSize);
    const Tile* before = &tileAt(start);
    for (Crossing crossing{start};; crossing = walk.next()) {
      const bool isOnMap = world_.contains(crossing.cell);
      if (isOnMap || !crossing.grazing) {
        const Tile& tile = tileAt(crossing.cell);
        const bool isBare =
            &tile == before && tile.structure == Structure::Open && tile.solids.empty() && !pushed_;
        if (!isBare) {
          collectHits({ray, crossing, walk.exit(), tile, *before}, hits);
          for (const Hit& hit : hits) reach = visit(hit);
        }
        before = &tile;
      }
      if (walk.exit() >= reach || (!isOnMap && !crossing.grazing)) return;
    }
  }

  /// All in one cell, in order. Here `before` is the cell that the ray last touched.
  void collectHits(const Passage& passage, std::vector<Hit>& hits) const;

  const World& world_;
  const DoorStates* doors_ = nullptr;
  std::shared_ptr<const PushedWalls> pushed_;  ///< Null if there are none.
};

}  // namespace gridcast::internal
