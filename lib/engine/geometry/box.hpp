#pragma once

#include <array>
#include <optional>

#include "engine/geometry/grid_walk.hpp"
#include "engine/geometry/hit.hpp"

// Hits on walls, doors and risers, whose sides are parallel to the grid.
namespace gridcast::internal {

/// A ray's way through one cell.
struct Passage {
  const Ray& ray;
  Crossing entry;
  double exit;
  const Tile& tile;
  const Tile& before;  ///< That of the cell beyond the face that it enters by.
};

/// The step from a cell to its neighbour beyond a face.
constexpr Cell outwardsFrom(Face face) {
  constexpr std::array<Cell, 5> kByFace{{{0, -1}, {1, 0}, {0, 1}, {-1, 0}, {0, 0}}};
  return kByFace[indexOf(face)];
}

constexpr Cell beyond(Cell cell, Face face) { return cell + outwardsFrom(face); }

/// A face of a wall has its own texture, or the frame of a door in the cell beyond it.
inline TextureId textureOfSide(const Tile& wall, Face face, const Tile& neighbour) {
  if (neighbour.frame && neighbour.doorRunsEastWest != runsEastWest(face) && !wall.seeThrough)
    return (*neighbour.frame)[indexOf(face)];
  return wall.textureOf(face);
}

Hit hitWall(const World& world, const Passage& passage);

/// `open` is how far the panel has slid.
std::optional<Hit> hitDoor(const World& world, const Passage& passage, double open);

/// The riser where the floor or the ceiling changes from the height `from` to `to`.
Hit hitStep(const World& world, const Passage& passage, Part part, double from, double to);

/// Where a point lies across a side of a cell's wall or door. It is not kept within 0 and 1.
double uOnSide(const World& world, Cell cell, Face face, Vec2 point, double slide);

/// The highest multiple of the wall height that is not above `base`.
double textureBaseUnder(const World& world, double base);

}  // namespace gridcast::internal
