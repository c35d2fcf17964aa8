#pragma once

#include <algorithm>

#include "base/core/trig.hpp"
#include "engine/geometry/ray.hpp"
#include "engine/render/ray_table.hpp"
#include "engine/world/shot.hpp"

namespace gridcast::internal {

/// A ray of the camera, with what its lens needs to turn steps into depth.
struct ViewRay : Ray {
  double length = 1;      ///< Of one step.
  double correction = 1;  ///< The lens's table entry.
};

/// The horizon's position on the screen, with supersampling.
inline double horizonOf(const Lens& lens, double wallScale, double pitch) {
  return lens.resolution.height * lens.supersample / 2.0 + (0.5 - lens.samplePoint().y) +
         wallScale * tanDegrees(pitch);
}

/// A lens placed in the world: it turns columns into rays, and depths into rows.
class Camera {
 public:
  /// Edges are rounded to 1/65536 pixel. One that lies on a pixel's centre in exact arithmetic then
  /// falls on the side that the rule says, whatever the rounding errors before it.
  static constexpr double kEdgeRounding = 0x1p-17;

  Camera(const RayTable& table, const Pose& pose, double wallHeight)
      : table_(&table),
        pose_(pose),
        forward_(unitVector(pose.heading)),
        horizon_(horizonOf(table.lens(), table.wallScale(), pose.pitch)),
        scale_(table.wallScale()),
        height_(table.size().height),
        nearest_(wallHeight / 65536) {}

  [[nodiscard]] const RayTable& table() const { return *table_; }
  [[nodiscard]] const Pose& pose() const { return pose_; }
  [[nodiscard]] Vec2 forward() const { return forward_; }
  [[nodiscard]] double horizon() const { return horizon_; }
  [[nodiscard]] double scale() const { return scale_; }

  [[nodiscard]] ViewRay ray(const LensRay& lensRay) const {
    // Angular rays add their angles first, so that a sum of 90 lies exactly along the grid.
    const Vec2 direction = table_->lens().projection == Projection::Angular
                               ? unitVector(pose_.heading + lensRay.angle)
                               : forward_ * lensRay.local.x + rightOf(forward_) * lensRay.local.y;
    return {{pose_.position, direction}, lensRay.length, lensRay.correction};
  }

  /// The depth of a point on a ray, by the lens's fisheye strategy.
  [[nodiscard]] double depthAt(const ViewRay& ray, double steps) const {
    const double distance = steps * ray.length;
    switch (table_->lens().fisheye) {
      case Fisheye::Cosine:
      case Fisheye::Calibrated: return distance * ray.correction;
      case Fisheye::Perpendicular: return dot(ray.direction * steps, forward_);
      case Fisheye::None: break;
    }
    return distance;
  }

  /// The same, but never so small that a wall would be endless.
  [[nodiscard]] double drawnDepthAt(const ViewRay& ray, double steps) const {
    return std::max(depthAt(ray, steps), nearest_);
  }

  /// The first row whose centre is at or below screen position `y`, kept within the frame.
  [[nodiscard]] int rowAt(double y) const {
    const double edge = std::clamp(y - 0.5 - kEdgeRounding, -0.5, height_);
    const int truncated = static_cast<int>(edge);
    return truncated + (truncated < edge ? 1 : 0);  // ceil, which is a call without SSE4.
  }

  /// The first row that shows something at or below `height`, at `depth`.
  [[nodiscard]] int rowAt(double height, double depth) const {
    return rowAt(horizon_ - (height - pose_.z) * scale() / depth);
  }

  /// The edge of the frame from which a level surface begins, if it passes under or over the eye.
  /// Seen edge on, it has no rows.
  [[nodiscard]] int nearestRowOf(double height) const {
    if (height == pose_.z) return rowAt(horizon_);
    return height < pose_.z ? table_->size().height : 0;
  }

  /// The rows of a level surface between a nearer and a further edge.
  [[nodiscard]] Rows rowsOutwards(double height, int nearRow, int farRow) const {
    return height < pose_.z ? Rows{farRow, nearRow} : Rows{nearRow, farRow};
  }

  /// How far a row's centre lies below the horizon, in pixels.
  [[nodiscard]] double belowHorizon(int row) const { return row + 0.5 - horizon_; }

 private:
  const RayTable* table_;
  Pose pose_;
  Vec2 forward_;
  double horizon_;
  double scale_;
  double height_;
  double nearest_;
};

}  // namespace gridcast::internal
