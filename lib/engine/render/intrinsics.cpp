#include "engine/render/intrinsics.hpp"

#include "base/core/trig.hpp"
#include "engine/render/ray_table.hpp"

namespace gridcast::internal {

std::optional<Intrinsics> intrinsicsOf(const Lens& lens, const Shot& shot) {
  if (lens.projection != Projection::Planar || lens.fisheye == Fisheye::None) return std::nullopt;
  const double fx = focalLengthOf(lens.singleSampled(), shot.fov);
  const double fy = lens.wallScale.value_or(fx);
  const Vec2 shift = (Vec2{0.5, 0.5} - lens.samplePoint()) / lens.supersample;
  return Intrinsics{{fx, fy},
                    {lens.resolution.width / 2.0 + shift.x,
                     lens.resolution.height / 2.0 + shift.y + fy * tanDegrees(shot.pose.pitch)}};
}

}  // namespace gridcast::internal
