#include "engine/render/caster.hpp"
#include "engine/render/rounding.hpp"

#include <cassert>

namespace gridcast::internal {

[[gnu::flatten]] void Caster::look(int column) {
  column_ = column;
  const int strip = camera_.table().stripOf(column);
  if (strip == strip_) return;
  strip_ = strip;
  ray_ = camera_.ray(lensRay());
  hits_.clear();
  leastClimb_ = -kInfinity;
  mostClimb_ = kInfinity;
  double reach = kInfinity;
  geometry_.trace(ray_, start_, reach, hitsInCell_, [&](const Hit& hit) {
    assert(hits_.empty() || hits_.back().steps <= hit.steps);
    hits_.push_back(hit);
    return reach = std::min(reach, reachAfter(hit));
  });
}

/// Returns the steps beyond which nothing can be seen. The line of sight over a solid's top edge
/// climbs `rise` in `hit.steps`. By similar triangles it has climbed `fullRise`, to the highest top
/// in the world, after `fullRise / rise` times as many steps, and all beyond that lies below it.
/// With walls of one height, that is the first wall.
double Caster::reachAfter(const Hit& hit) {
  if (hit.material.seeThrough) return kInfinity;
  if (hit.closesBelow && hit.closesAbove) return hit.steps;
  const double eye = camera_.pose().z;
  const double rise = hit.top - eye;
  if (hit.steps > 0 && !geometry_.isPlain()) {
    if (hit.closesBelow) leastClimb_ = std::max(leastClimb_, rise / hit.steps);
    if (hit.closesAbove) mostClimb_ = std::min(mostClimb_, (hit.base - eye) / hit.steps);
    if (leastClimb_ > mostClimb_) return hit.steps;
  }
  if (!hit.closesBelow || rise <= 0) return kInfinity;
  const double fullRise = highestTop_ - eye;
  return hit.steps * (fullRise / rise);
}

std::span<const Hit> Caster::hitsAround(const Hit& hit) const {
  const Hit* first = &hit;
  const Hit* last = &hit;
  while (first != &hits_.front() && areEquallyFar(hit, first[-1])) --first;
  while (last != &hits_.back() && areEquallyFar(hit, last[1])) ++last;
  return {first, last + 1};
}

DrawnHit Caster::drawn(const Hit& hit) const {
  const std::optional<double>& rayStep = camera_.table().lens().rayStep;
  const auto [steps, firstU] =
      rayStep ? overshoot(hit, ray_, *rayStep / ray_.length) : SidePoint{hit.steps, hit.u};
  const DrawnHit first{camera_.drawnDepthAt(ray_, steps), firstU};
  const double stripStart = lensRay().column;
  if (column_ == stripStart || hit.entry == Entry::AtOrigin) return first;

  // The next strip's ray meets the plane of the same side, with no stepping.
  const LensRay& next = camera_.table().strip(strip_ + 1);
  const ViewRay nextRay = camera_.ray(next);
  const auto second = geometry_.meetSideOf(hit, nextRay);
  if (!second) return first;

  const double fraction = (column_ - stripStart) / (next.column - stripStart);
  const double u = std::clamp(interpolate(hit.u, second->u, fraction), 0.0, 1.0);
  if (camera_.table().lens().strips == Strips::Flat) return {first.depth, u};
  // It is the height, and so the inverse of depth, that runs linearly.
  const double secondDepth = camera_.drawnDepthAt(nextRay, second->steps);
  return {1 / interpolate(1 / first.depth, 1 / secondDepth, fraction), u};
}

}  // namespace gridcast::internal
