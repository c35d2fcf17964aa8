#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <vector>

#include "engine/geometry/grid_walk.hpp"

namespace gridcast::internal {

/// The cells that a column's ray enters, for the floor and the ceiling to share. The ray is walked
/// only about as far as they ask.
class CellTrail {
 public:
  struct Step {
    double depth;
    const Tile* tile;
  };

  CellTrail(const World& world, Vec2 origin, std::vector<Step>& scratch)
      : world_(world), start_(world.cellAt(origin)), steps_(scratch) {}

  [[nodiscard]] const Tile& firstTile() const { return world_.tileAt(start_); }

  void begin(const Ray& ray, double depthPerStep) {
    walk_.emplace(ray, start_, world_.cellSize);
    depthPerStep_ = depthPerStep;
    count_ = 0;
  }

  /// Up to kStretch steps from `first` on. They end early only at or beyond `depth`, or off the
  /// map.
  static constexpr std::size_t kStretch = 32;
  std::span<const Step> from(std::size_t first, double depth) {
    if (walk_ && count_ < first + kStretch) extend(first + kStretch, depth);
    return std::span(steps_).subspan(first, std::min(count_ - first, kStretch));
  }

 private:
  void extend(std::size_t count, double depth) {
    if (steps_.size() < count) steps_.resize(2 * count);
    const TileFinder tileAt(world_);
    GridWalk walk = *walk_;
    Step* step = &steps_[count_];
    bool isOnMap = true;
    for (const Step* end = steps_.data() + count; step != end && isOnMap;) {
      const double reached = walk.exit() * depthPerStep_;
      if (reached >= depth) break;
      const Crossing crossing = walk.next();
      if (crossing.grazing) continue;
      isOnMap = tileAt.contains(crossing.cell);
      *step++ = {reached, isOnMap ? &tileAt(crossing.cell) : &world_.outside};
    }
    count_ = step - steps_.data();
    walk_ = isOnMap ? std::optional(walk) : std::nullopt;
  }

  const World& world_;
  Cell start_;
  std::optional<GridWalk> walk_;  ///< None once the ray has left the map.
  double depthPerStep_ = 1;
  std::vector<Step>& steps_;
  std::size_t count_ = 0;
};

}  // namespace gridcast::internal
