#include "engine/bodies/move.hpp"

#include <algorithm>
#include <cmath>

#include "base/core/trig.hpp"

namespace gridcast::internal {
namespace {

// In cells. Stored walks depend on these.
constexpr double kThinnestBody = 1e-3;
constexpr double kLookAround = 0.5;
constexpr double kLongestStrideInRelief = 0.125;
constexpr int kMostPushes = 4;

/// A body that has been pushed back to its radius may be this share of it away, by rounding.
constexpr double kTouching = 1 - 1e-9;

/// A stride is shorter than the distance to any obstacle, so the body cannot pass through one.
class Slide {
 public:
  Slide(const BodyQuery& query, Vec2 position, double ground, const Body& body, double radius)
      : query_(query),
        world_(query.world()),
        body_(body),
        thinnest_(kThinnestBody * world_.shorterCellSide()),
        radius_(std::max(radius, thinnest_)),
        here_(placeOn(position, ground)) {}

  void by(Vec2 shift) {
    const Vec2 sum = here_.position + shift;
    const Vec2 direction = normalized(shift);
    const Vec2 extent = world_.extent();
    const double longest =
        world_.relief ? kLongestStrideInRelief * world_.shorterCellSide() : kInfinity;
    for (double left = std::min(length(shift), extent.x + extent.y); left > 0;) {
      if (!freeMiddle(direction)) return;
      const double clearance = here_.clearance();
      const double stride = std::min({left, std::max(clearance - radius_, clearance / 2), longest});
      left -= stride;
      std::optional<Place> next = strideBy(direction * stride, radius_);
      // Where there is no room to push it clear, a body moves as the largest one that fits.
      if (!next && clearance < radius_ * kTouching)
        next = strideBy(direction * stride, std::max(clearance, thinnest_));
      if (!next) next = stepUpAside(direction * stride);
      if (!next) return;
      const double moved = length(next->position - here_.position);
      here_ = *next;
      if (contact_ && moved < stride * 1e-9) return;
    }
    // A step that touched nothing ends at the exact sum, without the rounding of its strides.
    if (!contact_ && isStep(groundAt(sum))) here_ = {sum, groundAt(sum)};
  }

  [[nodiscard]] Vec2 position() const { return here_.position; }
  [[nodiscard]] double ground() const { return here_.ground; }
  [[nodiscard]] std::optional<Contact> contact() const { return contact_; }

 private:
  struct Place {
    Vec2 position;
    double ground = 0;
    BodyQuery::Nearest nearest;

    [[nodiscard]] double clearance() const { return nearest.distance; }
  };

  [[nodiscard]] double groundAt(Vec2 point) const {
    return world_.relief ? query_.groundUnder(point, here_.ground + highestStepIn(world_))
                         : here_.ground;
  }
  [[nodiscard]] bool isStep(double ground) const {
    return std::abs(ground - here_.ground) <= highestStepIn(world_);
  }
  [[nodiscard]] Place placeOn(Vec2 point, double ground) const {
    const double range = radius_ + kLookAround * world_.shorterCellSide();
    return {point, ground, query_.nearestObstacle(point, ground, body_, range, leaving_)};
  }
  [[nodiscard]] Place placeAt(Vec2 point) const { return placeOn(point, groundAt(point)); }

  void touch(Contact contact) { contact_ = contact_.value_or(contact); }

  /// Gives the body's middle some clearance, since strides need it. What surrounds the middle
  /// stops counting until the middle is out, and a middle on an edge or a panel steps off it.
  bool freeMiddle(Vec2 direction) {
    const auto isFree = [&](const Place& place) { return place.clearance() >= thinnest_ / 2; };
    if (!leaving_ && isFree(here_)) return true;
    if (!leaving_) touch(here_.nearest.contact);
    leaving_ = Disc{here_.position, thinnest_};
    here_ = placeOn(here_.position, here_.ground);
    if (isFree(here_)) return true;
    std::optional<Place> best;
    double mostAhead = -kInfinity;
    for (const Vec2 way :
         {direction, {1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}}) {
      const Place beside = placeAt(here_.position + way * (2 * thinnest_));
      const double ahead = dot(normalized(way), direction);
      if (!isFree(beside) || !isStep(beside.ground) || ahead <= mostAhead) continue;
      best = beside;
      mostAhead = ahead;
    }
    here_ = best.value_or(here_);
    return best.has_value();
  }

  /// A body that heads exactly for the corner of a step, with a drop beside it, goes half left or
  /// right.
  std::optional<Place> stepUpAside(Vec2 stride) {
    if (!contact_ || contact_->label != SurfaceKind::Floor ||
        groundAt(here_.position + stride) <= here_.ground)
      return std::nullopt;
    for (const double aside : {-1, 1}) {
      const auto next = strideBy((stride + rightOf(stride) * aside) / 2, radius_);
      if (next && next->ground >= here_.ground) return next;
    }
    return std::nullopt;
  }

  /// Where a stride ends once all that it touches has pushed back, or nothing if there is no room.
  std::optional<Place> strideBy(Vec2 stride, double radius) {
    const double touching = radius * kTouching;
    Place next = placeAt(here_.position + stride);
    if (!isStep(next.ground))
      touch({SurfaceKind::Floor, world_.idOf(world_.cellAt(next.position))});
    for (int push = 0; push < kMostPushes && next.clearance() > 0 && next.clearance() < touching;
         ++push) {
      const auto [distance, point, contact] = next.nearest;
      touch(contact);
      next = placeAt(point + (next.position - point) / distance * radius);
    }
    if (!isStep(next.ground)) return std::nullopt;
    if (next.clearance() < std::min(touching, here_.clearance())) {
      touch(next.nearest.contact);
      return std::nullopt;
    }
    // Nothing lies between two places whose free circles overlap, at the height of either.
    const double moved = length(next.position - here_.position);
    const Place before = next.ground == here_.ground ? here_ : placeOn(here_.position, next.ground);
    const bool mayHaveCrossed =
        moved >= (here_.clearance() + next.clearance()) * kTouching ||
        (before.clearance() > 0 && moved >= (before.clearance() + next.clearance()) * kTouching);
    if (!mayHaveCrossed) return next;
    touch(before.nearest.contact);
    return std::nullopt;
  }

  const BodyQuery& query_;
  const World& world_;
  Body body_;
  double thinnest_;
  double radius_;
  std::optional<Disc> leaving_;
  std::optional<Contact> contact_;
  Place here_;
};

}  // namespace

Move moveAgent(const BodyQuery& query, const Pose& from, const Step& step, double radius) {
  Move move{from};
  move.pose.heading = wrapDegrees(from.heading + step.turn);
  const Vec2 forward = unitVector(from.heading);
  const Vec2 shift = forward * step.ahead + rightOf(forward) * step.right;
  if (length(shift) == 0) return move;

  const double ground = query.groundUnder(from.position, from.z);
  Slide slide(query, from.position, ground, {from.z - ground}, radius);
  slide.by(shift);
  move.pose.position = slide.position();
  if (slide.ground() != ground) move.pose.z = slide.ground() + (from.z - ground);
  move.contact = slide.contact();
  return move;
}

double clearanceOf(const BodyQuery& query, const Pose& pose, double range) {
  const double ground = query.groundUnder(pose.position, pose.z);
  return query.nearestObstacle(pose.position, ground, {pose.z - ground}, range).distance;
}

}  // namespace gridcast::internal
