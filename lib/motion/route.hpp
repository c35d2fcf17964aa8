#pragma once

#include <vector>

#include "motion/camera_path.hpp"
#include "motion/way_finder.hpp"

namespace gridcast::internal {

/// A walk through given points, at a steady speed and with rounded corners.
class Route {
 public:
  Route(const World& world, Vec2 start);

  /// Adds the way to `point`, or returns false if there is none.
  [[nodiscard]] bool continueTo(Vec2 point);

  struct Walk {
    Tracks tracks;
    double duration = 0;
  };

  /// Eye height, pitch and field of view stay those of `base`. `speed` is in world units a second.
  [[nodiscard]] Walk walk(const Shot& base, double speed) const;

 private:
  struct Corner {
    Vec2 point;  ///< In cells.
    bool named;  ///< The route must pass through it, not merely near.
  };
  [[nodiscard]] std::vector<Vec2> roundedLine() const;
  [[nodiscard]] std::vector<Vec2> roundedCorner(std::size_t index, double reach) const;

  const World& world_;
  WayFinder finder_;
  std::vector<Corner> corners_;
};

}  // namespace gridcast::internal
