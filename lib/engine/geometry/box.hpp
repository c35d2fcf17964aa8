#pragma once

#include <algorithm>
#include <array>
#include <optional>

#include "engine/geometry/grid_walk.hpp"
#include "engine/geometry/hit.hpp"

// Hits on walls, doors and risers, whose sides are parallel to the grid. Those on walls are
// inline, because nearly every column of a frame has one.
namespace gridcast::internal {

/// A ray's way through one cell.
struct Passage {
  const Ray& ray;
  Crossing entry;
  double exit;
  const Tile& tile;
  const Tile& before;  ///< That of the cell beyond the face that it enters by.
};

inline constexpr std::array<Cell, 5> kOutwardsByFace{{{0, -1}, {1, 0}, {0, 1}, {-1, 0}, {0, 0}}};

/// The step from a cell to its neighbour beyond a face.
constexpr Cell outwardsFrom(Face face) { return kOutwardsByFace[indexOf(face)]; }

constexpr Cell beyond(Cell cell, Face face) { return cell + outwardsFrom(face); }

/// A face of a wall has its own texture, or the frame of a door in the cell beyond it.
inline TextureId textureOfSide(const Tile& wall, Face face, const Tile& neighbour) {
  if (neighbour.frame && neighbour.doorRunsEastWest != runsEastWest(face) && !wall.seeThrough)
    return (*neighbour.frame)[indexOf(face)];
  return wall.textureOf(face);
}

/// The hit on a side whose plane is at the coordinate `line`, with no heights or material yet.
inline Hit hitSide(const World& world, const Ray& ray, const Crossing& crossing, double line) {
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

inline Hit hitBorder(const World& world, const Passage& passage) {
  const Crossing& entry = passage.entry;
  const bool isOnFarLine = entry.face == Face::East || entry.face == Face::South;
  const Vec2 corner = world.cornerOf(isOnFarLine ? entry.cell + Cell{1, 1} : entry.cell);
  return hitSide(world, passage.ray, entry, runsEastWest(entry.face) ? corner.y : corner.x);
}

/// Seen from the north or the east, the map's axes run from right to left.
inline bool runsBackwards(Face face) { return face == Face::North || face == Face::East; }

inline double alongSide(const World& world, Cell cell, Face face, Vec2 point) {
  const Vec2 offset = point - world.cornerOf(cell);
  return runsEastWest(face) ? offset.x / world.cellSize.x : offset.y / world.cellSize.y;
}

/// Where a point lies across a side of a cell's wall or door. It is not kept within 0 and 1.
inline double uOnSide(const World& world, Cell cell, Face face, Vec2 point, double slide) {
  const double along = alongSide(world, cell, face, point) - slide;
  return runsBackwards(face) && !world.tileAt(cell).mirrorsBack ? 1 - along : along;
}

inline void describeStructure(Hit& hit, const World& world, const Tile& tile, double slide) {
  hit.closesBelow = true;
  hit.closesAbove = !world.hasSky() && tile.height >= tile.ceilingHeight;
  hit.base = hit.textureBase = tile.floorHeight;
  hit.top = tile.height;
  hit.material = {tile.structure == Structure::Door ? SurfaceKind::Door : SurfaceKind::Wall,
                  tile.seeThrough, tile.textureOf(hit.face), tile.textureOf(Face::Top)};
  hit.u = std::clamp(uOnSide(world, hit.cell, hit.face, hit.point, slide), 0.0, 1.0);
}

inline Hit hitWall(const World& world, const Passage& passage) {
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

/// `open` is how far the panel has slid.
std::optional<Hit> hitDoor(const World& world, const Passage& passage, double open);

/// The riser where the floor or the ceiling changes from the height `from` to `to`.
Hit hitStep(const World& world, const Passage& passage, Part part, double from, double to);

/// The highest multiple of the wall height that is not above `base`.
double textureBaseUnder(const World& world, double base);

}  // namespace gridcast::internal
