#include "engine/geometry/box.hpp"

#include <algorithm>
#include <cmath>

namespace gridcast::internal {

namespace {

/// The hit on a side whose plane is at the coordinate `line`, with no heights or material yet.
Hit hitSide(const World& world, const Ray& ray, const Crossing& crossing, double line) {
  const Face face = crossing.face;
  const double steps = crossing.steps + 0.0;  // Turns -0 into 0.
  Vec2 point = ray.at(steps);
  // The coordinate across the side is known exactly, so the rounded one is not used.
  if (runsEastWest(face)) {
    point.y = line;
  } else if (face != Face::Top) {
    point.x = line;
  }
  return {.steps = steps,
          .exit = steps,
          .point = point,
          .normal = toVec2(outwardsFrom(face)),
          .textureWidth = runsEastWest(face) ? world.cellSize.x : world.cellSize.y,
          .cell = crossing.cell,
          .face = face};
}

Hit hitBorder(const World& world, const Passage& passage) {
  const Crossing& entry = passage.entry;
  const bool isOnFarLine = entry.face == Face::East || entry.face == Face::South;
  const Vec2 corner = world.cornerOf(isOnFarLine ? entry.cell + Cell{1, 1} : entry.cell);
  return hitSide(world, passage.ray, entry, runsEastWest(entry.face) ? corner.y : corner.x);
}

/// Seen from the north or the east, the map's axes run from right to left.
bool runsBackwards(Face face) { return face == Face::North || face == Face::East; }

double alongSide(const World& world, Cell cell, Face face, Vec2 point) {
  const Vec2 offset = point - world.cornerOf(cell);
  return runsEastWest(face) ? offset.x / world.cellSize.x : offset.y / world.cellSize.y;
}

void describeStructure(Hit& hit, const World& world, const Tile& tile, double slide) {
  hit.closesBelow = true;
  hit.closesAbove = !world.hasSky() && tile.height >= tile.ceilingHeight;
  hit.base = hit.textureBase = tile.floorHeight;
  hit.top = tile.height;
  hit.material = {tile.structure == Structure::Door ? SurfaceKind::Door : SurfaceKind::Wall,
                  tile.seeThrough, tile.textureOf(hit.face), tile.textureOf(Face::Top)};
  hit.u = std::clamp(uOnSide(world, hit.cell, hit.face, hit.point, slide), 0.0, 1.0);
}

}  // namespace

Hit hitWall(const World& world, const Passage& passage) {
  Hit hit = hitBorder(world, passage);
  describeStructure(hit, world, passage.tile, 0);
  hit.exit = passage.exit;
  const Tile& before = passage.before;
  if (hit.face == Face::Top) {
    hit.entry = Entry::AtOrigin;
  } else if (before.isOpaqueWall() && before.height >= hit.top) {
    hit.entry = Entry::FromNeighbour;
  } else if (before.frame) {
    hit.material.side = textureOfSide(passage.tile, hit.face, before);
  }
  return hit;
}

std::optional<Hit> hitDoor(const World& world, const Passage& passage, double open) {
  const auto& [ray, entry, exit, tile, before] = passage;
  const Vec2 corner = world.cornerOf(entry.cell);
  const Vec2 middle = corner + world.cellSize / 2;
  const bool eastWest = tile.doorRunsEastWest;
  const Face face = eastWest ? (ray.direction.y > 0 ? Face::North : Face::South)
                             : (ray.direction.x > 0 ? Face::West : Face::East);
  const double line = eastWest ? middle.y : middle.x;
  const auto steps = ray.stepsToLine(face, line);
  // A ray that begins exactly in the plane of the panel has passed it.
  if (!steps || *steps == 0 || *steps < entry.steps || *steps >= exit) return std::nullopt;

  const Vec2 inCell = (ray.at(*steps) - corner) / world.cellSize;
  const double along = eastWest ? inCell.x : inCell.y;
  if (open >= 1 || (open > 0 && along < open)) return std::nullopt;
  Hit hit = hitSide(world, ray, {entry.cell, face, *steps}, line);
  describeStructure(hit, world, tile, open);
  return hit;
}

Hit hitStep(const World& world, const Passage& passage, Part part, double from, double to) {
  const bool isFloor = part == Part::FloorStep;
  const bool hasSide = isFloor ? to > from : to < from;
  Hit hit = hitBorder(world, passage);
  hit.part = part;
  hit.entry = hasSide ? Entry::ThroughSide : Entry::FromNeighbour;
  hit.closesBelow = isFloor;
  hit.closesAbove = !isFloor;
  hit.base = hasSide ? std::min(from, to) : to;
  hit.top = hasSide ? std::max(from, to) : to;
  hit.textureBase = textureBaseUnder(world, hit.base);
  const SideTextures& risers = isFloor ? passage.tile.floorRisers : passage.tile.ceilingRisers;
  hit.material.side = risers[indexOf(hit.face)];
  const double along = std::clamp(alongSide(world, hit.cell, hit.face, hit.point), 0.0, 1.0);
  hit.u = runsBackwards(hit.face) ? 1 - along : along;
  return hit;
}

double uOnSide(const World& world, Cell cell, Face face, Vec2 point, double slide) {
  const double along = alongSide(world, cell, face, point) - slide;
  return runsBackwards(face) && !world.tileAt(cell).mirrorsBack ? 1 - along : along;
}

double textureBaseUnder(const World& world, double base) {
  return std::floor(base / world.wallHeight) * world.wallHeight;
}

}  // namespace gridcast::internal
