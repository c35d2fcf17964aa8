// The questions of a BodyQuery about a pushed wall.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/core/limits.hpp"
#include "engine/bodies/body_query.hpp"

namespace gridcast::internal {
namespace {

/// In cells. A wall may come to rest against something, whatever the rounding.
constexpr double kTouch = 1e-9;

bool overlap(const Box& a, const Box& b) {
  return a.least.x < b.most.x - kTouch && b.least.x < a.most.x - kTouch &&
         a.least.y < b.most.y - kTouch && b.least.y < a.most.y - kTouch;
}

Box boxAt(Vec2 corner) { return {corner, corner + Vec2{1, 1}}; }

Box sweptBy(Cell wall, Vec2 slide) {
  Box swept = boxAt(toVec2(wall));
  swept.include(toVec2(wall) + slide);
  swept.include(toVec2(wall) + slide + Vec2{1, 1});
  return swept;
}

/// A wall is as wide as the cells that it slides through, so a solid's bounds say if they meet.
Box boundsOf(const Outline& outline, Cell cell) {
  if (const auto& circle = outline.circle) {
    const Vec2 half{circle->radius, circle->radius};
    return {toVec2(cell) + circle->centre - half, toVec2(cell) + circle->centre + half};
  }
  const Vec2 first = toVec2(cell) + outline.corners.front();
  Box bounds{first, first};
  for (const Vec2 corner : outline.corners) bounds.include(toVec2(cell) + corner);
  return bounds;
}

}  // namespace

std::optional<std::string> BodyQuery::obstacleToWallIn(Cell cell, const Tile& wall,
                                                       const Box& swept) const {
  const Tile& tile = world_.tileAt(cell);
  const auto because = [&](std::string_view cause) {
    return fmt::format("would slide into cell {}, which {}", toString(cell), cause);
  };
  if (!world_.contains(cell)) return because("is off the map");
  if (isWall(cell) || (tile.structure == Structure::Door && doorOpen(cell) < 1))
    return because("is not open");
  const double base = wall.floorHeight + kTouch * world_.wallHeight;
  const double top = wall.height - kTouch * world_.wallHeight;
  if (tile.floorHeight > base) return because("has a higher floor");
  if (tile.ceiling != kNoTexture && tile.ceilingHeight < top) return because("has a lower ceiling");
  for (const Solid& solid : tile.solids) {
    if (solid.base < top && solid.top > base && overlap(boundsOf(solid.outline, cell), swept))
      return because("has a solid in its way");
  }
  return std::nullopt;
}

std::vector<Cell> cellsOnWayOf(Cell wall, Vec2 slide) {
  const double distance = slide.x + slide.y;
  const int sign = distance > 0 ? 1 : -1;
  const Cell step = slide.x != 0 ? Cell{sign, 0} : Cell{0, sign};
  std::vector<Cell> cells;
  // Any longer way has left the map.
  while (static_cast<double>(cells.size()) < std::min(std::abs(distance), 1.0 * limits::kMapSide))
    cells.push_back(wall = wall + step);
  return cells;
}

std::optional<std::string> BodyQuery::obstacleOnWayOf(Cell wall, Vec2 slide) const {
  for (const Cell cell : cellsOnWayOf(wall, slide)) {
    if (auto obstacle = obstacleToWallIn(cell, world_.tileAt(wall), sweptBy(wall, slide)))
      return obstacle;
  }
  return std::nullopt;
}

std::optional<int> BodyQuery::spriteInWayOf(Cell wall, Vec2 slide, Arrival arrival) const {
  const Tile& tile = world_.tileAt(wall);
  const Box swept = sweptBy(wall, slide);
  std::optional<int> found;
  const auto check = [&](int index, const Placement& foot) {
    const Sprite& sprite = world_.sprites[index];
    const auto reaches = [&](const Box& box) {
      const Vec2 least = box.least * world_.cellSize;
      const Vec2 most = box.most * world_.cellSize;
      const Vec2 nearest{std::clamp(foot.position.x, least.x, most.x),
                         std::clamp(foot.position.y, least.y, most.y)};
      return length(nearest - foot.position) < sprite.width / 2 * (1 - kTouch);
    };
    const bool isMoved = shot_.sprites.contains(index) || shot_.visibility.contains(index);
    if (isMoved && arrival == Arrival::Cut) return;
    // One that reaches into the wall where the scene has that is no reason to refuse a push.
    if (foot.z < tile.height && foot.z + sprite.height > tile.floorHeight &&
        reaches(isMoved ? boxAt(toVec2(wall) + slide) : swept) && !reaches(boxAt(toVec2(wall))))
      found = index;
  };
  forEachSolidSprite(cellHolding(swept.least), cellHolding(swept.most), check);
  return found;
}

std::optional<std::string> BodyQuery::obstacleToPush(Cell wall, Vec2 slide, Arrival arrival) const {
  std::optional<std::string> obstacle = obstacleOnWayOf(wall, slide);
  if (obstacle) return obstacle;
  if (const auto sprite = spriteInWayOf(wall, slide, arrival))
    return fmt::format("would slide into the solid sprite {}", *sprite);
  const Tile& tile = world_.tileAt(wall);
  forEachPushedWall([&](Cell owner, const Block& block) {
    const Tile& other = world_.tileAt(owner);
    if (owner != wall && other.floorHeight < tile.height && other.height > tile.floorHeight &&
        overlap(boxAt(block.corner), boxAt(toVec2(wall) + slide)))
      obstacle = fmt::format("would slide into the pushed wall of cell {}", toString(owner));
  });
  return obstacle;
}

}  // namespace gridcast::internal
