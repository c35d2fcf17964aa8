#pragma once

#include <vector>

#include "base/core/vec2.hpp"
#include "engine/world/lens.hpp"

namespace gridcast::internal {

/// One line of sight, relative to the camera.
struct LensRay {
  double column = 0;  ///< Fractional for the ray of a strip.
  double angle = 0;   ///< a(n): degrees to the right of the heading.
  Vec2 local;         ///< Ahead and to the right. Planar rays are 1 ahead, which keeps them exact.
  double length = 1;  ///< Of `local`.
  double correction = 1;  ///< table[n] under the cosine and calibrated strategies.
};

/// In pixels for a planar lens, and pixels a radian for an angular one.
double focalLengthOf(const Lens& lens, double fov);

/// The height in pixels, with supersampling, of a wall that is as far away as it is tall.
double wallScaleOf(const Lens& lens, double fov);

/// The rays of a lens at one field of view, computed once. Sizes include supersampling.
class RayTable {
 public:
  RayTable(const Lens& lens, double fov);

  [[nodiscard]] const Lens& lens() const { return lens_; }
  [[nodiscard]] double fov() const { return fov_; }
  [[nodiscard]] Size size() const { return size_; }
  [[nodiscard]] double wallScale() const { return wallScale_; }
  [[nodiscard]] double focalLength() const { return focalLength_; }

  /// Whether the view is too wide for any flat screen.
  [[nodiscard]] bool isCylinder() const { return fov_ >= 180; }

  [[nodiscard]] const LensRay& column(int n) const { return columns_[n]; }
  [[nodiscard]] int stripCount() const { return stripCount_; }
  [[nodiscard]] int stripOf(int column) const {
    return strips_.empty() ? column : column * stripCount_ / size_.width;
  }

  /// `strip(stripCount())` exists if strips are wider than columns: it ends the last one.
  [[nodiscard]] const LensRay& strip(int i) const {
    return strips_.empty() ? columns_[i] : strips_[i];
  }

 private:
  [[nodiscard]] LensRay rayAt(double column) const;

  Lens lens_;
  double fov_;
  Size size_;
  double halfWidth_;  ///< tan(fov / 2), for planar lenses.
  double focalLength_;
  double wallScale_;
  int stripCount_;
  std::vector<LensRay> columns_;
  std::vector<LensRay> strips_;
};

}  // namespace gridcast::internal
