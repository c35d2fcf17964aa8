#include "geometry/box.hpp"

#include <algorithm>
#include <array>

namespace gridcast::internal {
namespace {

/// The step from a cell to its neighbour beyond a face.
Cell outwardsFrom(Face face) {
  constexpr std::array<Cell, 5> kByFace{{{0, -1}, {1, 0}, {0, 1}, {-1, 0}, {0, 0}}};
  return kByFace[static_cast<std::size_t>(face)];
}

/// The hit on a side whose plane is at the coordinate `line`.
Hit hitSide(const World& world, const Ray& ray, const Crossing& crossing, double line,
            double slide) {
  const Tile& tile = world.tileAt(crossing.cell);
  const Face face = crossing.face;
  const double steps = crossing.steps + 0.0;  // Turns -0 into 0.
  Vec2 point = ray.at(steps);
  // The coordinate across the side is known exactly, so the rounded one is not used.
  if (runsEastWest(face)) {
    point.y = line;
  } else if (face != Face::Top) {
    point.x = line;
  }
  const Cell outwards = outwardsFrom(face);
  const SurfaceKind kind =
      tile.structure == Structure::Door ? SurfaceKind::Door : SurfaceKind::Wall;
  return {.steps = steps,
          .exit = steps,
          .point = point,
          .normal = {1.0 * outwards.x, 1.0 * outwards.y},
          .base = 0,
          .top = tile.height,
          .material = {kind, tile.seeThrough, tile.textureOf(face), tile.textureOf(Face::Top)},
          .u = std::clamp(uOnSide(world, crossing.cell, face, point, slide), 0.0, 1.0),
          .textureWidth = runsEastWest(face) ? world.cellSize.x : world.cellSize.y,
          .cell = crossing.cell,
          .face = face};
}

}  // namespace

Hit hitWall(const World& world, const Ray& ray, const Crossing& entry, double exit) {
  const auto [x, y] = entry.cell;
  const bool isOnFarLine = entry.face == Face::East || entry.face == Face::South;
  const Vec2 corner = world.cornerOf(isOnFarLine ? Cell{x + 1, y + 1} : entry.cell);
  Hit hit = hitSide(world, ray, entry, runsEastWest(entry.face) ? corner.y : corner.x, 0);
  hit.exit = exit;

  const Cell outwards = outwardsFrom(entry.face);
  const Tile& before = world.tileAt({x + outwards.x, y + outwards.y});
  if (entry.face == Face::Top) {
    hit.entry = Entry::AtOrigin;
  } else if (before.structure == Structure::Wall && !before.seeThrough &&
             before.height >= hit.top) {
    hit.entry = Entry::FromNeighbour;
  }
  return hit;
}

std::optional<Hit> hitDoor(const World& world, const Ray& ray, const Crossing& entry, double exit,
                           double open) {
  const Vec2 corner = world.cornerOf(entry.cell);
  const Vec2 middle = corner + world.cellSize / 2;
  const bool eastWest = world.tileAt(entry.cell).doorRunsEastWest;
  const Face face = eastWest ? (ray.direction.y > 0 ? Face::North : Face::South)
                             : (ray.direction.x > 0 ? Face::West : Face::East);
  const double line = eastWest ? middle.y : middle.x;
  const auto steps = ray.stepsToLine(face, line);
  // A ray that begins exactly in the plane of the panel has passed it.
  if (!steps || *steps == 0 || *steps < entry.steps || *steps >= exit) return std::nullopt;

  const Vec2 inCell = (ray.at(*steps) - corner) / world.cellSize;
  const double along = eastWest ? inCell.x : inCell.y;
  if (open >= 1 || (open > 0 && along < open)) return std::nullopt;
  return hitSide(world, ray, {entry.cell, face, *steps}, line, open);
}

double uOnSide(const World& world, Cell cell, Face face, Vec2 point, double slide) {
  const Vec2 offset = point - world.cornerOf(cell);
  const double along =
      runsEastWest(face) ? offset.x / world.cellSize.x : offset.y / world.cellSize.y;
  // Seen from the north or the east, the map's axes run from right to left.
  const bool reversed = face == Face::North || face == Face::East;
  return reversed ? 1 - (along - slide) : along - slide;
}

}  // namespace gridcast::internal
