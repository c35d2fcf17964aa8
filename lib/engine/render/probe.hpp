#pragma once

#include <vector>

#include "engine/render/span.hpp"
#include "engine/world/lens.hpp"
#include "engine/world/shot.hpp"

namespace gridcast::internal {

/// A wall, door or sprite on a column's ray.
struct ProbeHit {
  SurfaceKind kind = SurfaceKind::Wall;
  Cell cell;  ///< For walls and doors, as are the next two.
  Face face = Face::Top;
  bool seeThrough = false;
  int sprite = -1;
  Vec2 point;
  double distance = 0;
  double depth = 0;
  double u = 0;
  double height = 0;  ///< In pixels, unrounded.
};

/// In a wide strip, `u` and `height` are the column's, and all else is the strip's ray's.
struct ProbedColumn {
  double angle = 0;
  std::vector<ProbeHit> walls;    ///< Walls and doors, near to far.
  std::vector<ProbeHit> sprites;  ///< Those not wholly hidden, near to far.
};

/// The geometry of each column of the picture, without supersampling.
std::vector<ProbedColumn> probe(const World& world, const Lens& lens, const Shot& shot);

/// How far, in pixels, the nearest wall's height in each column is from that of a true pinhole.
struct HeightError {
  double largest = 0;
  double mean = 0;
};
HeightError heightError(const World& world, const Lens& lens, const Shot& shot);

}  // namespace gridcast::internal
