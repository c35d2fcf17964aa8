#include "engine/geometry/walker.hpp"

#include <algorithm>
#include <cmath>

namespace gridcast::internal {

Walker::Walker(const World& world, double eyeHeight)
    : world_(world), geometry_(world), eyeHeight_(eyeHeight), solidSprites_(world) {}

bool Walker::isNeededIn(const World& world) {
  return world.relief || std::any_of(world.sprites.begin(), world.sprites.end(),
                                     [](const Sprite& sprite) { return sprite.isSolid; });
}

double Walker::groundUnder(Vec2 point, double z) const {
  const Cell cell = cellHolding(point);
  double ground = world_.tileAt(cell).floorHeight;
  geometry_.forEachPrism(cell, [&](const Prism& prism) {
    const Solid& solid = prism.solid();
    const bool bearsWeight = !solid.seeThrough && !solid.outline.isPanel();
    if (bearsWeight && solid.top > ground && solid.top <= z &&
        prism.distanceTo(point * world_.cellSize) == 0)
      ground = solid.top;
  });
  return ground;
}

double Walker::ceilingOver(Vec2 point, double ground) const {
  const Cell cell = cellHolding(point);
  const Tile& tile = world_.tileAt(cell);
  const bool isCovered = tile.ceiling != kNoTexture && tile.ceilingHeight > ground;
  double ceiling = isCovered ? tile.ceilingHeight : kInfinity;
  geometry_.forEachPrism(cell, [&](const Prism& prism) {
    constexpr double kNear = 0.1;  // So that a thin panel counts too.
    const double base = prism.solid().base;
    if (base > ground + eyeHeight_ && prism.distanceTo(point * world_.cellSize) < kNear)
      ceiling = std::min(ceiling, base);
  });
  return ceiling;
}

bool Walker::isInTheWay(Cell cell, Vec2 point, double ground, double clearance) const {
  const double knee = ground + highestStep();
  const double head = ground + eyeHeight_ + headroom();
  const Tile& tile = world_.tileAt(cell);
  const Vec2 nearest{std::clamp(point.x, 1.0 * cell.x, cell.x + 1.0),
                     std::clamp(point.y, 1.0 * cell.y, cell.y + 1.0)};
  if (length(nearest - point) > clearance) return false;
  if (geometry_.isBlocked(cell) || tile.floorHeight > knee) return true;
  if (tile.ceiling != kNoTexture && tile.ceilingHeight > ground && tile.ceilingHeight < head)
    return true;
  if (!world_.hasSky() && tile.ceilingHeight < head) return true;

  const Vec2 place = point * world_.cellSize;
  bool isHit = false;
  geometry_.forEachPrism(cell, [&](const Prism& prism) {
    const Solid& solid = prism.solid();
    isHit =
        isHit || (solid.top > knee && solid.base < head && prism.distanceTo(place) <= clearance);
  });
  const std::span<const Sprite* const> sprites = solidSprites_.in(cell);
  return isHit || std::any_of(sprites.begin(), sprites.end(), [&](const Sprite* sprite) {
           const Placement& foot = sprite->placement;
           const double reach =
               sprite->width / 2 + clearance * std::min(world_.cellSize.x, world_.cellSize.y);
           return foot.z < head && foot.z + sprite->height > ground &&
                  length(foot.position - place) < reach;
         });
}

std::optional<double> Walker::stand(Vec2 point, double feet, double clearance) const {
  const double ground = groundUnder(point, feet + highestStep());
  if (std::abs(ground - feet) > highestStep()) return std::nullopt;
  const Cell first = cellHolding(point - Vec2{clearance, clearance});
  const Cell last = cellHolding(point + Vec2{clearance, clearance});
  for (int y = first.y; y <= last.y; ++y) {
    for (int x = first.x; x <= last.x; ++x) {
      if (isInTheWay({x, y}, point, ground, clearance)) return std::nullopt;
    }
  }
  return ground;
}

std::optional<double> Walker::walk(Vec2 from, Vec2 to, double feet, double clearance) const {
  constexpr int kStridesInCell = 16;
  const int strides = 1 + static_cast<int>(kStridesInCell * length(to - from));
  std::optional<double> ground = feet;
  for (int i = 1; ground && i < strides; ++i)
    ground = stand(interpolate(from, to, 1.0 * i / strides), *ground, clearance);
  return ground ? stand(to, *ground, 0) : ground;
}

}  // namespace gridcast::internal
