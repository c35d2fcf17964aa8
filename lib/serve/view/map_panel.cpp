#include "serve/view/map_panel.hpp"

namespace gridcast::internal {
namespace {

constexpr Size kMostPixels{320, 320};
constexpr int kMostCells = 48;
constexpr int kMostRays = 32;  // More would hide the map and the path.

}  // namespace

Rect MapPanel::cellsAround(Vec2 point) const {
  const World& world = scene_.world;
  const Cell camera = world.cellAt(point);
  // It moves in leaps, so that the map holds still under the pointer.
  const auto startOf = [](int middle, int cells) {
    constexpr int kLeap = kMostCells / 3;
    return std::clamp((middle / kLeap - 1) * kLeap, 0, std::max(0, cells - kMostCells));
  };
  const auto [width, height] = world.map.size();
  return {startOf(camera.x, width), startOf(camera.y, height), std::min(width, kMostCells),
          std::min(height, kMostCells)};
}

Image MapPanel::draw(const Shot& shot) {
  const Rect cells = cellsAround(shot.pose.position);
  const bool isKept =
      ground_ && cells == cells_ && shot.doors == shot_.doors && shot.pushes == shot_.pushes;
  shot_ = shot;
  if (!isKept) {
    cells_ = cells;
    ground_.emplace(scene_.world, shot_, cells, kMostPixels);
    if (path_ != nullptr) ground_->drawPath(*path_);
  }
  Overhead map = *ground_;
  map.drawFixtures();
  Lens lens = scene_.lens;
  lens.rays = std::min(lens.rays.value_or(lens.resolution.width), kMostRays);
  map.drawFan(lens);
  return toImage(map.picture());
}

Box MapPanel::area() const {
  const World& world = scene_.world;
  return {world.cornerOf({cells_.x, cells_.y}),
          world.cornerOf({cells_.x + cells_.width, cells_.y + cells_.height})};
}

}  // namespace gridcast::internal
