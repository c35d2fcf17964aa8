#include "geometry/geometry.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace gridcast::internal {

std::optional<Hit> Geometry::hitIn(const Ray& ray, const Crossing& entry, double exit) const {
  switch (world_.tileAt(entry.cell).structure) {
    case Structure::Wall: return hitWall(world_, ray, entry, exit);
    case Structure::Door: return hitDoor(world_, ray, entry, exit, doorOpen(entry.cell));
    case Structure::Open: break;
  }
  return std::nullopt;
}

std::optional<Geometry::SidePoint> Geometry::meetSideOf(const Hit& hit, const Ray& ray) const {
  const auto steps = ray.stepsToLine(hit.face, runsEastWest(hit.face) ? hit.point.y : hit.point.x);
  if (!steps) return std::nullopt;
  return SidePoint{*steps, uOnSide(world_, hit.cell, hit.face, ray.at(*steps), doorOpen(hit.cell))};
}

double Geometry::highestTop() const {
  double highest = 0;
  for (const Tile& tile : world_.tiles) {
    if (tile.structure != Structure::Open) highest = std::max(highest, tile.height);
  }
  return highest;
}

double Geometry::doorOpen(Cell cell) const {
  if (doors_ != nullptr) {
    if (const auto moved = doors_->find(cell); moved != doors_->end()) return moved->second;
  }
  return world_.tileAt(cell).doorOpen;
}

bool Geometry::allowsStep(Cell cell, Cell step) const {
  const Tile& tile = world_.tileAt(cell);
  const bool runsAlongPanel = (tile.doorRunsEastWest ? step.x : step.y) != 0;
  return !isBlocked(cell) && !(tile.structure == Structure::Door && runsAlongPanel);
}

std::optional<std::string> Geometry::obstacleAt(Vec2 position, double z) const {
  const Cell cell = world_.cellAt(position);
  if (!world_.contains(cell)) {
    const Vec2 extent = world_.cornerOf({world_.map.width(), world_.map.height()});
    return fmt::format("is off the map, in cell {}; the map spans 0 <= x < {} and 0 <= y < {}",
                       toString(cell), extent.x, extent.y);
  }
  const Tile& tile = world_.tileAt(cell);
  if (const double ceiling = ceilingOf(tile).height; world_.sky == kNoTexture && z >= ceiling)
    return fmt::format("has its eye at z = {}, not below the ceiling at {}", z, ceiling);
  if (tile.structure == Structure::Wall && z <= tile.height)
    return fmt::format("is inside the wall in cell {}; it must be in an open cell", toString(cell));
  return std::nullopt;
}

}  // namespace gridcast::internal
