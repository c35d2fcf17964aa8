#include "render/caster.hpp"

#include <limits>

namespace gridcast {
namespace {

Cell neighbour(Cell cell, Face face) {
  switch (face) {
    case Face::North: return {cell.x, cell.y - 1};
    case Face::East: return {cell.x + 1, cell.y};
    case Face::South: return {cell.x, cell.y + 1};
    case Face::West: return {cell.x - 1, cell.y};
    case Face::Top: break;
  }
  return cell;
}

}  // namespace

Caster::Caster(const World& world, const Shot& shot, const Camera& camera)
    : world_(world), shot_(shot), camera_(camera), start_(world.cellAt(shot.pose.position)) {
  for (const Tile& tile : world.tiles) {
    if (tile.structure != Structure::Open) tallest_ = std::max(tallest_, tile.height);
  }
}

void Caster::look(int column) {
  column_ = column;
  const int strip = camera_.table().stripOf(column);
  if (strip == strip_) return;
  strip_ = strip;
  ray_ = camera_.ray(lensRay());
  cast();
}

void Caster::cast() {
  hits_.clear();
  range_ = std::numeric_limits<double>::infinity();
  GridWalk walk(ray_, start_, world_.cellSize);
  meet(world_.tileAt(start_), {start_}, walk.exit());
  while (walk.exit() < range_) {
    const Crossing crossing = walk.next();
    if (!world_.contains(crossing.cell)) {
      if (crossing.grazing) continue;
      return;
    }
    const Tile& tile = world_.tileAt(crossing.cell);
    if (tile.structure != Structure::Open) {
      // A copy, so that the common open cell is never stored to memory.
      meet(tile, {crossing.cell, crossing.face, crossing.steps}, walk.exit());
    }
  }
}

void Caster::meet(const Tile& tile, const Crossing& crossing, double exit) {
  if (tile.structure == Structure::Wall) meetWall(tile, crossing, exit);
  if (tile.structure == Structure::Door) meetDoor(tile, crossing, exit);
}

void Caster::meetWall(const Tile& tile, const Crossing& crossing, double exit) {
  const Face face = crossing.face;
  const Tile& before = world_.tileAt(neighbour(crossing.cell, face));
  const bool covered = face == Face::Top || (before.structure == Structure::Wall &&
                                             !before.seeThrough && before.height >= tile.height);
  const bool farSide = face == Face::East || face == Face::South;
  const Vec2 corner =
      world_.cornerOf(farSide ? Cell{crossing.cell.x + 1, crossing.cell.y + 1} : crossing.cell);
  add({.tile = &tile,
       .cell = crossing.cell,
       .face = face,
       .steps = crossing.steps,
       .exit = exit,
       .covered = covered},
      runsEastWest(face) ? corner.y : corner.x);
}

void Caster::meetDoor(const Tile& tile, const Crossing& crossing, double exit) {
  const Vec2 corner = world_.cornerOf(crossing.cell);
  const Vec2 middle = corner + world_.cellSize / 2;
  const bool eastWest = tile.doorRunsEastWest;
  const Face face = eastWest ? (ray_.direction.y > 0 ? Face::North : Face::South)
                             : (ray_.direction.x > 0 ? Face::West : Face::East);
  const double line = eastWest ? middle.y : middle.x;
  const auto steps = ray_.stepsToLine(face, line);
  // A camera exactly in the plane of the panel has passed it.
  if (!steps || *steps == 0 || *steps < crossing.steps || *steps >= exit) return;

  const double open = shot_.doorOpen(crossing.cell, tile);
  const Vec2 inCell = (ray_.at(*steps) - corner) / world_.cellSize;
  if (open >= 1 || (open > 0 && (eastWest ? inCell.x : inCell.y) < open)) return;
  add({.tile = &tile,
       .cell = crossing.cell,
       .face = face,
       .steps = *steps,
       .exit = *steps,
       .slide = open},
      line);
}

void Caster::add(Hit hit, double line) {
  hit.steps += 0.0;  // Turns -0 into 0.
  hit.point = ray_.at(hit.steps);
  if (hit.face != Face::Top) (runsEastWest(hit.face) ? hit.point.y : hit.point.x) = line;
  hit.u = std::clamp(uAt(hit, hit.point), 0.0, 1.0);
  hits_.push_back(hit);

  const double eye = shot_.pose.z;
  if (hit.tile->seeThrough || hit.tile->height <= eye) return;
  range_ = std::min(range_, hit.steps * ((tallest_ - eye) / (hit.tile->height - eye)));
}

double Caster::uAt(const Hit& hit, Vec2 point) const {
  const Vec2 offset = point - world_.cornerOf(hit.cell);
  const double along =
      runsEastWest(hit.face) ? offset.x / world_.cellSize.x : offset.y / world_.cellSize.y;
  // Seen from the north or the east, the map's axes run from right to left.
  const bool reversed = hit.face == Face::North || hit.face == Face::East;
  return reversed ? 1 - (along - hit.slide) : along - hit.slide;
}

Sight Caster::sight(const Hit& hit) const {
  const Sight first{camera_.drawnDepthAt(ray_, hit.steps), hit.u};
  const double stripStart = lensRay().column;
  if (column_ == stripStart || hit.face == Face::Top) return first;

  // The next strip's ray meets the line of the same face, with no stepping.
  const LensRay& next = camera_.table().strip(strip_ + 1);
  const Ray second = camera_.ray(next);
  const auto steps =
      second.stepsToLine(hit.face, runsEastWest(hit.face) ? hit.point.y : hit.point.x);
  if (!steps) return first;

  const double fraction = (column_ - stripStart) / (next.column - stripStart);
  const double u = std::clamp(interpolate(hit.u, uAt(hit, second.at(*steps)), fraction), 0.0, 1.0);
  if (camera_.table().lens().strips == Strips::Flat) return {first.depth, u};
  // It is the height, and so the inverse of depth, that runs linearly.
  return {1 / interpolate(1 / first.depth, 1 / camera_.drawnDepthAt(second, *steps), fraction), u};
}

}  // namespace gridcast
