#include "engine/bodies/shapes.hpp"

#include "base/core/trig.hpp"

namespace gridcast::internal {
namespace {

constexpr Stretch kAlways{-kInfinity, kInfinity};

}  // namespace

Vec2 nearestPoint(const World& /*world*/, const Segment& segment, Vec2 point) {
  const auto [from, to] = segment;
  const double squared = dot(to - from, to - from);
  if (squared == 0) return from;
  return interpolate(from, to, std::clamp(dot(point - from, to - from) / squared, 0.0, 1.0));
}

Vec2 nearestPoint(const World& /*world*/, const Disc& disc, Vec2 point) {
  const Vec2 offset = point - disc.centre;
  return length(offset) <= disc.radius ? point : disc.centre + normalized(offset) * disc.radius;
}

Vec2 nearestPoint(const World& world, const Prism& prism, Vec2 point) {
  const std::optional<Circle>& circle = prism.solid().outline.circle;
  const std::vector<Vec2>& corners = prism.solid().outline.corners;
  if (prism.distanceTo(point) == 0) return point;
  if (circle && world.cellSize.x == world.cellSize.y) {
    const Disc disc{prism.toWorld(circle->centre), circle->radius * world.cellSize.x};
    return nearestPoint(world, disc, point);
  }
  // An ellipse counts as the polygon round it. Stored walks depend on the number.
  constexpr int kCornersOfEllipse = 32;
  const int count = circle ? kCornersOfEllipse : static_cast<int>(corners.size());
  const auto corner = [&](int i) {
    if (!circle) return prism.toWorld(corners[i % count]);
    return prism.toWorld(circle->centre + unitVector(360.0 * i / count) *
                                              (circle->radius / unitVector(180.0 / count).x));
  };
  Vec2 nearest;
  double least = kInfinity;
  for (int i = 0; i < count; ++i) {
    const Vec2 onEdge = nearestPoint(world, Segment{corner(i), corner(i + 1)}, point);
    if (const double distance = length(onEdge - point); distance < least) {
      least = distance;
      nearest = onEdge;
    }
  }
  return nearest;
}

bool isWithin(const World& /*world*/, const Block& block, Vec2 point, double clearance) {
  const Vec2 nearest{std::clamp(point.x, block.corner.x, block.corner.x + 1),
                     std::clamp(point.y, block.corner.y, block.corner.y + 1)};
  return length(nearest - point) <= clearance;
}

bool isWithin(const World& world, const Segment& segment, Vec2 point, double clearance) {
  const Segment inCells{segment.from / world.cellSize, segment.to / world.cellSize};
  return length(nearestPoint(world, inCells, point) - point) <= clearance;
}

bool isWithin(const World& world, const Disc& disc, Vec2 point, double clearance) {
  return length(disc.centre - point * world.cellSize) <
         disc.radius + clearance * world.shorterCellSide();
}

bool isWithin(const World& world, const Prism& prism, Vec2 point, double clearance) {
  return prism.distanceTo(point * world.cellSize) <= clearance;
}

Stretch stretchBetween(double start, double speed, double least, double most) {
  if (speed == 0) return start >= least && start <= most ? kAlways : Stretch{kInfinity, -kInfinity};
  const double one = (least - start) / speed;
  const double other = (most - start) / speed;
  return {std::min(one, other), std::max(one, other)};
}

std::optional<Stretch> stretchOver(const World& world, const Block& block, const Ray& ray) {
  const Vec2 least = block.corner * world.cellSize;
  const Vec2 most = least + world.cellSize;
  const Stretch x = stretchBetween(ray.origin.x, ray.direction.x, least.x, most.x);
  const Stretch y = stretchBetween(ray.origin.y, ray.direction.y, least.y, most.y);
  const Stretch both{std::max(x.enter, y.enter), std::min(x.exit, y.exit)};
  return both.enter < both.exit ? std::optional(both) : std::nullopt;
}

std::optional<Stretch> stretchOver(const World& /*world*/, const Segment& segment, const Ray& ray) {
  const Vec2 edge = segment.to - segment.from;
  const Vec2 gap = segment.from - ray.origin;
  const double across = cross(ray.direction, edge);
  if (across == 0) return std::nullopt;
  const double along = cross(gap, ray.direction) / across;
  const double steps = cross(gap, edge) / across;
  return along >= 0 && along <= 1 ? std::optional(Stretch{steps, steps}) : std::nullopt;
}

std::optional<Stretch> stretchOver(const World& /*world*/, const Disc& disc, const Ray& ray) {
  const double speedSquared = dot(ray.direction, ray.direction);
  const Vec2 start = ray.origin - disc.centre;
  const double middle = speedSquared == 0 ? 0 : -dot(start, ray.direction) / speedSquared;
  const Vec2 nearest = start + ray.direction * middle;
  const double room = disc.radius * disc.radius - dot(nearest, nearest);
  if (room <= 0) return std::nullopt;
  if (speedSquared == 0) return kAlways;
  const double half = std::sqrt(room / speedSquared);
  return Stretch{middle - half, middle + half};
}

std::optional<Stretch> stretchOver(const World& world, const Prism& prism, const Ray& ray) {
  const Outline& outline = prism.solid().outline;
  // In fractions of its cell, an ellipse is a circle.
  const Ray inCell{prism.toFraction(ray.origin), ray.direction / world.cellSize};
  if (outline.circle)
    return stretchOver(world, Disc{outline.circle->centre, outline.circle->radius}, inCell);
  if (outline.isPanel()) {
    const Segment panel{prism.toWorld(outline.corners.front()),
                        prism.toWorld(outline.corners.back())};
    return stretchOver(world, panel, ray);
  }
  Stretch inside = kAlways;
  Vec2 from = outline.corners.back();
  for (const Vec2 to : outline.corners) {
    const Stretch side = stretchBetween(cross(to - from, inCell.origin - from),
                                        cross(to - from, inCell.direction), 0, kInfinity);
    inside = {std::max(inside.enter, side.enter), std::min(inside.exit, side.exit)};
    from = to;
  }
  return inside.enter < inside.exit ? std::optional(inside) : std::nullopt;
}

}  // namespace gridcast::internal
