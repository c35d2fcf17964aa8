#include "engine/render/ray_table.hpp"

#include <algorithm>
#include <cmath>

#include "base/core/trig.hpp"
#include "engine/geometry/ray.hpp"

namespace gridcast::internal {
namespace {

/// Measures a correction as early raycasters did: casts this ray, uncorrected, at an endless wall
/// that covers `fullHeight` pixels straight ahead, and counts the whole pixels that it covers here.
double calibrate(const LensRay& lensRay, double fullHeight) {
  const Ray ray{.direction = lensRay.local};
  const auto steps = ray.stepsToLine(Face::West, 1);
  const double height = steps ? fullHeight / (*steps * lensRay.length) : 0;
  return std::max(1.0, std::floor(height + 0.5)) / fullHeight;
}

}  // namespace

double focalLengthOf(const Lens& lens, double fov) {
  const double width = lens.resolution.width * lens.supersample;
  return lens.projection == Projection::Planar ? width / 2 / tanDegrees(fov / 2)
                                               : width / (fov * kRadiansPerDegree);
}

double wallScaleOf(const Lens& lens, double fov) {
  return lens.wallScale ? *lens.wallScale * lens.supersample : focalLengthOf(lens, fov);
}

RayTable::RayTable(const Lens& lens, double fov)
    : lens_(lens),
      fov_(fov),
      size_{lens.resolution.width * lens.supersample, lens.resolution.height * lens.supersample},
      halfWidth_(lens.projection == Projection::Planar ? tanDegrees(fov / 2) : 0),
      focalLength_(focalLengthOf(lens, fov)),
      wallScale_(wallScaleOf(lens, fov)),
      stripCount_(lens.rays.value_or(size_.width)) {
  columns_.reserve(size_.width);
  for (int n = 0; n < size_.width; ++n) columns_.push_back(rayAt(n));
  if (stripCount_ == size_.width) return;
  for (int i = 0; i <= stripCount_; ++i) {
    strips_.push_back(rayAt(static_cast<double>(i) * size_.width / stripCount_));
  }
}

LensRay RayTable::rayAt(double column) const {
  LensRay ray{.column = column};
  const double offset = lens_.samplePoint().x;
  if (lens_.projection == Projection::Planar) {
    ray.local = {1, (2 * column + 2 * offset - size_.width) / size_.width * halfWidth_};
    ray.length = length(ray.local);
    ray.angle = angleOf(ray.local);
  } else {
    ray.angle = (column + offset) * fov_ / size_.width - fov_ / 2;
    ray.local = unitVector(ray.angle);
  }
  if (lens_.fisheye == Fisheye::Cosine) ray.correction = unitVector(ray.angle).x;
  if (lens_.fisheye == Fisheye::Calibrated)
    ray.correction = calibrate(ray, lens_.calibrationHeight);
  return ray;
}

}  // namespace gridcast::internal
