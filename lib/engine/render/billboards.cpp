#include "engine/render/billboards.hpp"

#include <algorithm>

namespace gridcast::internal {
namespace {

TextureId viewOf(const Sprite& sprite, const Placement& placement, Vec2 fromCamera) {
  if (!placement.heading) return sprite.texture;
  const auto count = static_cast<double>(sprite.views.size());
  const double turn = wrapDegrees(angleOf(fromCamera * -1) - *placement.heading);
  return sprite
      .views[static_cast<std::size_t>(std::floor(turn * count / 360 + 0.5)) % sprite.views.size()];
}

}  // namespace

Billboards::Billboards(const World& world, const Shot& shot, const Camera& camera)
    : table_(camera.table()) {
  const Vec2 forward = camera.forward();
  const auto angleTo = [forward](Vec2 offset) {
    return angleOf({dot(offset, forward), dot(offset, rightOf(forward))});
  };
  for (int index = 0; index < static_cast<int>(world.sprites.size()); ++index) {
    const Sprite& sprite = world.sprites[index];
    if (!shot.shows(index, sprite)) continue;
    const Placement placement = shot.placementOf(index, sprite);
    const Vec2 offset = placement.position - shot.pose.position;
    if (length(offset) == 0) continue;
    // To be parallel to a cylinder round the camera is to face the camera.
    const Vec2 normal = table_.isCylinder() ? normalized(offset) : forward;
    const double distance = dot(offset, normal);
    if (distance <= 0) continue;
    const Vec2 half = rightOf(normal) * (sprite.width / 2);
    inView_.push_back({{index, offset, normal, distance, placement.z, sprite.width,
                        viewOf(sprite, placement, offset)},
                       angleTo(offset - half),
                       angleTo(offset + half)});
  }
  std::stable_sort(inView_.begin(), inView_.end(), [](const InView& a, const InView& b) {
    return a.billboard.distance > b.billboard.distance;
  });
}

std::span<const BillboardHit> Billboards::hitsOn(int column, const Ray& ray) {
  if (inView_.empty()) return {};
  if (column >= groupEnd_) gatherGroup(column);
  hits_.clear();
  for (const Billboard& billboard : group_) {
    const double speed = dot(ray.direction, billboard.normal);
    if (speed <= 0) continue;
    const double steps = billboard.distance / speed;
    const Vec2 fromMiddle = ray.direction * steps - billboard.offset;
    const double u = dot(fromMiddle, rightOf(billboard.normal)) / billboard.width + 0.5;
    if (u >= 0 && u < 1) hits_.push_back({&billboard, steps, u});
  }
  if (table_.isCylinder()) {
    // Sprites that face the camera are not parallel, so their order changes from ray to ray.
    std::stable_sort(hits_.begin(), hits_.end(), [](const BillboardHit& a, const BillboardHit& b) {
      return a.steps > b.steps;
    });
  }
  return hits_;
}

void Billboards::gatherGroup(int column) {
  constexpr int kColumnsInGroup = 16;
  constexpr double kMargin = 1e-6;  // Degrees. This only narrows the search; `hitsOn` decides.
  groupEnd_ = std::min(column + kColumnsInGroup, table_.size().width);
  const double left = table_.column(column).angle - kMargin;
  const double right = table_.column(groupEnd_ - 1).angle + kMargin;
  group_.clear();
  for (const InView& one : inView_) {
    const bool beginsBefore = one.left <= right;
    const bool endsAfter = one.right >= left;
    const bool straddlesSeam = one.left > one.right;  // Straight behind, in a panorama.
    if (straddlesSeam ? beginsBefore || endsAfter : beginsBefore && endsAfter) {
      group_.push_back(one.billboard);
    }
  }
}

}  // namespace gridcast::internal
