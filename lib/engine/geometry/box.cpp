#include "engine/geometry/box.hpp"

#include <algorithm>
#include <cmath>

namespace gridcast::internal {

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

double textureBaseUnder(const World& world, double base) {
  return std::floor(base / world.wallHeight) * world.wallHeight;
}

}  // namespace gridcast::internal
