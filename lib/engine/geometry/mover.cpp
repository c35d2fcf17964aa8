#include "engine/geometry/mover.hpp"

#include "base/core/trig.hpp"
#include "engine/geometry/prism.hpp"
#include "engine/geometry/walker.hpp"

namespace gridcast::internal {
namespace {

// In cells. Stored walks depend on these.
constexpr double kThinnestBody = 1e-3;
constexpr double kLookAround = 0.5;
constexpr double kLongestStrideInRelief = 0.125;
constexpr int kMostPushes = 4;
constexpr int kCornersOfEllipse = 32;

bool canBeStoodOn(const Solid& solid, const Tile& tile, const World& world) {
  return solid.top < tile.floorHeight + world.wallHeight / 2 && !solid.outline.isPanel();
}

}  // namespace

/// The nearest point of all that it is offered.
class Mover::Nearest {
 public:
  Nearest(Vec2 from, double range) : from_(from), distance_(range) {}

  [[nodiscard]] double distance() const { return distance_; }

  /// The point at so much distance from it, on our side.
  [[nodiscard]] Vec2 backedOff(double distance) const {
    return point_ + (from_ - point_) / distance_ * distance;
  }

  void offerPoint(Vec2 point) {
    if (const double distance = length(point - from_); distance < distance_) {
      distance_ = distance;
      point_ = point;
    }
  }

  void offerBox(Vec2 least, Vec2 most) {
    offerPoint({std::clamp(from_.x, least.x, most.x), std::clamp(from_.y, least.y, most.y)});
  }

  void offerSegment(Vec2 a, Vec2 b) {
    const double squared = dot(b - a, b - a);
    offerPoint(squared == 0
                   ? a
                   : interpolate(a, b, std::clamp(dot(from_ - a, b - a) / squared, 0.0, 1.0)));
  }

  void offerDisc(Vec2 centre, double radius) {
    offerPoint(length(from_ - centre) <= radius ? from_
                                                : centre + normalized(from_ - centre) * radius);
  }

  void offerPrism(const Prism& prism, Vec2 cellSize) {
    const std::optional<Circle>& circle = prism.solid().outline.circle;
    const std::vector<Vec2>& corners = prism.solid().outline.corners;
    if (prism.distanceTo(from_) == 0) return offerPoint(from_);
    if (circle && cellSize.x == cellSize.y)
      return offerDisc(prism.toWorld(circle->centre), circle->radius * cellSize.x);
    const int count = circle ? kCornersOfEllipse : static_cast<int>(corners.size());
    const auto corner = [&](int i) {
      if (!circle) return prism.toWorld(corners[i % count]);
      return prism.toWorld(circle->centre + unitVector(360.0 * i / count) *
                                                (circle->radius / unitVector(180.0 / count).x));
    };
    for (int i = 0; i < count; ++i) offerSegment(corner(i), corner(i + 1));
  }

 private:
  Vec2 from_;
  double distance_;
  Vec2 point_;
};

double Mover::groundAt(Vec2 point) const {
  const Cell cell = world_.cellAt(point);
  const Tile& tile = world_.tileAt(cell);
  double ground = tile.floorHeight;
  for (const Solid& solid : tile.solids) {
    if (solid.top > ground && canBeStoodOn(solid, tile, world_) &&
        Prism(world_, solid, cell).distanceTo(point) == 0)
      ground = solid.top;
  }
  return ground;
}

bool Mover::admits(Cell cell, double ground, double eyeHeight) const {
  const Tile& tile = world_.tileAt(cell);
  if (!world_.contains(cell) || tile.structure == Structure::Wall) return false;
  const double rise = tile.floorHeight - ground;
  if (rise > highestStepIn(world_) || (-rise > highestStepIn(world_) && tile.solids.empty()))
    return false;
  return tile.ceiling == kNoTexture ||
         std::max(ground, tile.floorHeight) + eyeHeight < tile.ceilingHeight;
}

void Mover::offerContents(Cell cell, double ground, double eyeHeight, Nearest& nearest) const {
  const Tile& tile = world_.tileAt(cell);
  if (!admits(cell, ground, eyeHeight))
    return nearest.offerBox(world_.cornerOf(cell), world_.cornerOf({cell.x + 1, cell.y + 1}));

  if (tile.structure == Structure::Door && tile.doorOpen < 1)
    nearest.offerSegment(world_.onDoor(cell, tile.doorOpen), world_.onDoor(cell, 1));
  const double feet = std::max(ground, tile.floorHeight);
  const double head = feet + eyeHeight + headroomIn(world_);
  for (const Solid& solid : tile.solids) {
    const bool isStep = canBeStoodOn(solid, tile, world_) &&
                        solid.top <= ground + highestStepIn(world_) &&
                        (tile.ceiling == kNoTexture || solid.top + eyeHeight < tile.ceilingHeight);
    if (solid.top > feet && solid.base < head && !isStep)
      nearest.offerPrism({world_, solid, cell}, world_.cellSize);
  }
  for (const Sprite* sprite : solidSprites_.in(cell)) {
    const Placement& foot = sprite->placement;
    if (foot.z < head && foot.z + sprite->height > feet)
      nearest.offerDisc(foot.position, sprite->width / 2);
  }
}

Mover::Nearest Mover::nearestTo(Vec2 point, double eyeHeight, double range) const {
  Nearest nearest(point, range);
  const double ground = groundAt(point);
  const Cell first = world_.cellAt(point - Vec2{range, range});
  const Cell last = world_.cellAt(point + Vec2{range, range});
  for (int y = std::max(first.y, -1); y <= std::min(last.y, world_.map.height()); ++y) {
    for (int x = std::max(first.x, -1); x <= std::min(last.x, world_.map.width()); ++x)
      offerContents({x, y}, ground, eyeHeight, nearest);
  }
  return nearest;
}

double Mover::clearanceAt(const Pose& pose, double range) const {
  return nearestTo(pose.position, pose.z - groundAt(pose.position), range).distance();
}

// A stride is shorter than the distance to any obstacle, so the body cannot pass through one.
Mover::Slide Mover::slide(const Pose& from, const Step& step, double radius) const {
  const Vec2 forward = unitVector(from.heading);
  const Vec2 shift = forward * step.ahead + rightOf(forward) * step.right;
  if (length(shift) == 0) return {from.position};
  radius = std::max(radius, kThinnestBody * shorterCellSide());
  const double touching = radius * (1 - 1e-9);
  const double eyeHeight = from.z - groundAt(from.position);
  const auto look = [&](Vec2 point) {
    return nearestTo(point, eyeHeight, radius + kLookAround * shorterCellSide());
  };
  const Vec2 extent = world_.extent();

  Slide slid{from.position};
  double clearance = look(from.position).distance();
  for (double left = std::min(length(shift), extent.x + extent.y); left > 0;) {
    const double safe = std::max(clearance - radius, std::max(clearance, radius * 1e-3) / 2);
    const double stride =
        std::min({left, safe, world_.relief ? kLongestStrideInRelief * shorterCellSide() : left});
    left -= stride;
    Vec2 next = slid.position + normalized(shift) * stride;
    Nearest nearest = look(next);
    for (int push = 0;
         push < kMostPushes && nearest.distance() > 0 && nearest.distance() < touching; ++push) {
      slid.hasTouched = true;
      next = nearest.backedOff(radius);
      nearest = look(next);
    }
    const double moved = length(next - slid.position);
    const bool isSqueezed =
        nearest.distance() == 0 || nearest.distance() < std::min(touching, clearance);
    const bool wouldFall =
        world_.relief && groundAt(slid.position) - groundAt(next) > highestStepIn(world_);
    if (isSqueezed || wouldFall || moved > clearance + nearest.distance())
      return {slid.position, true};
    slid.position = next;
    clearance = nearest.distance();
    if (slid.hasTouched && moved < stride * 1e-9) break;
  }
  // A step that touched nothing ends at the exact sum, without the rounding of its strides.
  return slid.hasTouched ? slid : Slide{from.position + shift};
}

Pose Mover::arrive(const Pose& from, const Step& step, Vec2 position) const {
  const double before = groundAt(from.position);
  const double after = groundAt(position);
  return {.position = position,
          .z = before == after ? from.z : after + (from.z - before),
          .heading = wrapDegrees(from.heading + step.turn),
          .pitch = from.pitch};
}

Pose Mover::move(const Pose& from, const Step& step, double radius) const {
  return arrive(from, step, slide(from, step, radius).position);
}

std::optional<Pose> Mover::moveFreely(const Pose& from, const Step& step, double radius) const {
  const Slide slid = slide(from, step, radius);
  return slid.hasTouched ? std::nullopt : std::optional(arrive(from, step, slid.position));
}

}  // namespace gridcast::internal
