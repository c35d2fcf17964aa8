#pragma once

#include <optional>

#include "engine/geometry/prism.hpp"

// The footprints of what can be in a body's way. Beside these three, a Prism is one.
namespace gridcast::internal {

/// As large as a cell. Its north-west corner is in cells.
struct Block {
  Vec2 corner;
};

struct Segment {
  Vec2 from;
  Vec2 to;
};

struct Disc {
  Vec2 centre;
  double radius = 0;
};

/// The point of a footprint that is nearest to `point`, which may be that point itself.
inline Vec2 nearestPoint(const World& world, const Block& block, Vec2 point) {
  const Vec2 least = block.corner * world.cellSize;
  const Vec2 most = (block.corner + Vec2{1, 1}) * world.cellSize;
  return {std::clamp(point.x, least.x, most.x), std::clamp(point.y, least.y, most.y)};
}
Vec2 nearestPoint(const World& world, const Segment& segment, Vec2 point);
Vec2 nearestPoint(const World& world, const Disc& disc, Vec2 point);
Vec2 nearestPoint(const World& world, const Prism& prism, Vec2 point);

/// Whether a footprint comes within `clearance` of a point. Both are measured in cells.
bool isWithin(const World& world, const Block& block, Vec2 point, double clearance);
bool isWithin(const World& world, const Segment& segment, Vec2 point, double clearance);
bool isWithin(const World& world, const Disc& disc, Vec2 point, double clearance);
bool isWithin(const World& world, const Prism& prism, Vec2 point, double clearance);

/// A part of a ray's endless line, in steps. On a panel, its two ends are one.
struct Stretch {
  double enter = 0;
  double exit = 0;
};

/// When a number that begins at `start` lies from `least` to `most`. It exits first if never.
Stretch stretchBetween(double start, double speed, double least, double most);

/// Where a ray's line is over a footprint. The ray may have no length.
std::optional<Stretch> stretchOver(const World& world, const Block& block, const Ray& ray);
std::optional<Stretch> stretchOver(const World& world, const Segment& segment, const Ray& ray);
std::optional<Stretch> stretchOver(const World& world, const Disc& disc, const Ray& ray);
std::optional<Stretch> stretchOver(const World& world, const Prism& prism, const Ray& ray);

}  // namespace gridcast::internal
