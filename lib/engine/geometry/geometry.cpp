#include "engine/geometry/geometry.hpp"

#include <algorithm>

namespace gridcast::internal {
namespace {

/// In cells. Shadows are worked out in floats, which cannot tell the side of a nearer surface.
constexpr double kTouching = 1e-4;

/// What comes first is seen. Sides that coincide get the same steps and go by their layers, since
/// rounding would order them differently from ray to ray.
void insertInOrder(Hit& hit, std::vector<Hit>& hits) {
  auto place = hits.begin();
  for (auto other = hits.begin(); other != hits.end(); ++other) {
    if (coincide(hit, *other)) {
      hit.exit = hit.exit > hit.steps ? std::max(hit.exit, other->steps) : other->steps;
      hit.steps = other->steps;
      place = other;
      if (hit.layer > other->layer) break;
    }
    if (other->steps <= hit.steps) place = other + 1;
  }
  hits.insert(place, hit);
}

}  // namespace

Geometry::Geometry(const World& world, const DoorStates& doors, const Pushes& pushes)
    : world_(world), doors_(&doors) {
  if (pushes.empty()) return;
  pushed_ = std::make_shared<PushedWalls>(world, pushes);
  if (pushed_->empty()) pushed_.reset();
}

void Geometry::collectHits(const Passage& passage, std::vector<Hit>& hits) const {
  const auto& [ray, entry, exit, tile, before] = passage;
  hits.clear();
  const auto add = [&](std::optional<Hit>&& hit) {
    if (hit) insertInOrder(*hit, hits);
  };
  if (tile.structure != Structure::Open) {
    const Passage across{ray, entry, exit, tile, tileAt(beyond(entry.cell, entry.face))};
    add(tile.structure == Structure::Wall ? hitWall(world_, across)
                                          : hitDoor(world_, across, doorOpen(entry.cell)));
  }
  if (tile.floorHeight != before.floorHeight)
    add(hitStep(world_, passage, Part::FloorStep, before.floorHeight, tile.floorHeight));
  if (roofOf(tile) != roofOf(before))
    add(hitStep(world_, passage, Part::CeilingStep, roofOf(before), roofOf(tile)));
  forEachPrism(entry.cell, [&](const Prism& prism) { add(prism.hit(passage)); });
}

std::optional<SidePoint> Geometry::meetSideOf(const Hit& hit, const Ray& ray) const {
  if (hit.part == Part::Structure) {
    const auto steps =
        ray.stepsToLine(hit.face, runsEastWest(hit.face) ? hit.point.y : hit.point.x);
    if (!steps) return std::nullopt;
    return SidePoint{*steps,
                     uOnSide(world_, hit.cell, hit.face, ray.at(*steps), doorOpen(hit.cell))};
  }
  const double speed = dot(ray.direction, hit.normal);
  if (speed >= 0) return std::nullopt;
  const double steps = dot(hit.point - ray.origin, hit.normal) / speed;
  const double toTheRight = cross(ray.at(steps) - hit.point, hit.normal);
  if (hit.radius > 0 && std::abs(toTheRight) > hit.radius) return std::nullopt;
  return SidePoint{steps, hit.u + toTheRight / hit.textureWidth};
}

double Geometry::highestTop() const {
  double highest = world_.relief && !world_.hasSky() ? world_.relief->highestCeiling : 0;
  for (const Tile& tile : world_.tiles) {
    highest = std::max(highest, tile.structure == Structure::Open ? tile.floorHeight : tile.height);
    for (const Solid& solid : tile.solids) highest = std::max(highest, solid.top);
  }
  return highest;
}

double Geometry::doorOpen(Cell cell) const {
  if (doors_ != nullptr) {
    if (const auto moved = doors_->find(cell); moved != doors_->end()) return moved->second;
  }
  return world_.tileAt(cell).doorOpen;
}

std::optional<Vec3> Geometry::lightPlaceFor(Vec3 position) const {
  constexpr double kNudge = 1e-3;
  for (const double up : {0.0, -kNudge, kNudge}) {
    // East and south come first, since a point on a grid line belongs to the cell there.
    for (const double south : {0.0, kNudge, -kNudge}) {
      for (const double east : {0.0, kNudge, -kNudge}) {
        const Vec3 place =
            position + Vec3{Vec2{east, south} * world_.cellSize, up * world_.wallHeight};
        if (!isInOpaque(place, kNudge / 2)) return place;
      }
    }
  }
  return std::nullopt;
}

Vec3 Geometry::shadowPlaceFor(Vec3 point, Vec2 eye) const {
  if (!isOnSurface(point)) return point;
  const Vec2 toEye = (eye - point.map) / world_.cellSize;
  // At a grazing angle, it takes a longer way towards the eye to leave the surface.
  for (const double cells : {1e-3, 8e-3, 64e-3}) {
    const Vec3 place =
        point + Vec3{toEye * world_.cellSize * (cells / std::max(length(toEye), cells))};
    if (!isInOpaque(place, kTouching)) return place;
  }
  return lightPlaceFor(point).value_or(point);
}

bool Geometry::isOnSurface(const Vec3& point) const {
  return isInOpaque(point, kTouching) && lightPlaceFor(point).has_value();
}

bool Geometry::isInOpaque(Vec3 point, double margin) const {
  const Cell first = world_.cellAt(point.map - world_.cellSize * margin);
  const Cell last = world_.cellAt(point.map + world_.cellSize * margin);
  for (int y = first.y; y <= last.y; ++y) {
    for (int x = first.x; x <= last.x; ++x) {
      if (isInOpaqueOf({x, y}, point, margin)) return true;
    }
  }
  return false;
}

bool Geometry::isInOpaqueOf(Cell cell, Vec3 point, double margin) const {
  const double rise = margin * world_.wallHeight;
  const Tile& tile = tileAt(cell);
  if (point.z < groundOf(tile) + rise || (!world_.hasSky() && point.z > tile.ceilingHeight - rise))
    return true;
  if (tile.ceiling != kNoTexture && std::abs(point.z - roofOf(tile)) < rise) return true;
  if (tile.structure == Structure::Door) {
    const Vec2 inCell = (point.map - world_.cornerOf(cell)) / world_.cellSize;
    if (std::abs((tile.doorRunsEastWest ? inCell.y : inCell.x) - 0.5) < margin) return true;
  }
  bool inside = false;
  forEachPrism(cell, [&](const Prism& prism) {
    const Solid& solid = prism.solid();
    inside = inside || (!solid.seeThrough && point.z > solid.base - rise &&
                        point.z < solid.top + rise && prism.distanceTo(point.map) < margin);
  });
  return inside;
}

}  // namespace gridcast::internal
