// The questions of a BodyQuery about a pushed wall.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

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
  for (const Solid& solid : tile.solids) {
    if (!solid.isRoof && solid.base < wall.height && solid.top > wall.floorHeight &&
        overlap(boundsOf(solid.outline, cell), swept))
      return because("has a solid in its way");
  }
  return std::nullopt;
}

std::optional<std::string> BodyQuery::obstacleToPush(Cell wall, Vec2 slide) const {
  if (slide == Vec2{}) return std::nullopt;
  const Tile& tile = world_.tileAt(wall);
  const Box end = boxAt(toVec2(wall) + slide);
  Box swept = boxAt(toVec2(wall));
  swept.include(end.least);
  swept.include(end.most);

  const double distance = slide.x + slide.y;
  const int sign = distance > 0 ? 1 : -1;
  const Cell step = slide.x != 0 ? Cell{sign, 0} : Cell{0, sign};
  Cell cell = wall;
  for (int cells = 0; cells < std::abs(distance); ++cells) {
    cell = cell + step;
    if (auto obstacle = obstacleToWallIn(cell, tile, swept)) return obstacle;
  }

  std::optional<std::string> obstacle;
  forEachPushedWall([&](Cell owner, const Block& block) {
    const Tile& other = world_.tileAt(owner);
    if (owner != wall && other.floorHeight < tile.height && other.height > tile.floorHeight &&
        overlap(boxAt(block.corner), end))
      obstacle = fmt::format("would slide into the pushed wall of cell {}", toString(owner));
  });
  forEachSolidSprite(
      std::min(wall, cell), std::max(wall, cell), [&](int index, const Placement& foot) {
        const Sprite& sprite = world_.sprites[index];
        const Box& box = shot_.sprites.contains(index) ? end : swept;
        const Vec2 least = box.least * world_.cellSize;
        const Vec2 most = box.most * world_.cellSize;
        const Vec2 nearest{std::clamp(foot.position.x, least.x, most.x),
                           std::clamp(foot.position.y, least.y, most.y)};
        // One that reaches into the wall where the scene has it is no reason to refuse a push.
        const auto reaches = [&](Vec2 point) {
          return length(point - foot.position) < sprite.width / 2 * (1 - kTouch);
        };
        if (foot.z < tile.height && foot.z + sprite.height > tile.floorHeight && reaches(nearest) &&
            !reaches(nearestPoint(world_, Block{toVec2(wall)}, foot.position)))
          obstacle = fmt::format("would slide into the solid sprite {}", index);
      });
  return obstacle;
}

}  // namespace gridcast::internal
