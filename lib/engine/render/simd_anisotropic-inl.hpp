// The anisotropic filter on vectors, which gives exactly what reference_painter.cpp gives.

// Highway includes this once for each target.
#if defined(GRIDCAST_SIMD_ANISOTROPIC_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef GRIDCAST_SIMD_ANISOTROPIC_INL
#undef GRIDCAST_SIMD_ANISOTROPIC_INL
#else
#define GRIDCAST_SIMD_ANISOTROPIC_INL
#endif

#include <hwy/highway.h>

#include "engine/render/simd_texels-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace gridcast::internal::HWY_NAMESPACE {

class AnisotropicLevel {
 public:
  explicit AnisotropicLevel(const Texture& texture, Edges edges = {Edge::Wrap, Edge::Wrap})
      : smooth_(texture, edges), edges_(edges) {}

  HWY_INLINE Words at(Floats u, Floats v, const Extent& extent) {
    const Floats width =
        hn::Max(hn::Max(extent.width, splat(1.0F)), extent.length * splat(1 / kMostTaps));
    const Floats ratio = hn::Max(extent.length / width, splat(1.0F));
    const Floats smear = splat(1.0F) - splat(1.0F) / ratio;
    // Rounding up a float's exponent gives the power of two of the taps.
    const Ints doublings =
        hn::ShiftRight<23>(hn::BitCast(kInt, ratio) + splat(0x7fffff)) - splat(127);
    const Floats spacing = hn::BitCast(kFloat, hn::ShiftLeft<23>(splat(127) - doublings));

    // A lane with fewer taps than the most takes each of them several times, for the same mean.
    const int most = hn::GetLane(hn::MaxOfLanes(kInt, doublings));
    const Words half = splat(((1U << most) / 2) * 0x10001U);
    Spread sum{half, half};
    for (int i = 0; i < 1 << most; ++i) {
      const Floats tap = hn::ConvertTo(kFloat, splat(i) >> (splat(most) - doublings));
      const Floats offset = ((tap + splat(0.5F)) * spacing - splat(0.5F)) * smear;
      const Spread color = spread(smooth_.at(onto(u + offset * extent.uAlong, edges_.across),
                                             onto(v + offset * extent.vAlong, edges_.down), width));
      sum = {sum.even + color.even, sum.odd + color.odd};
    }
    return joined({evenChannels(hn::ShiftRightSame(sum.even, most)),
                   evenChannels(hn::ShiftRightSame(sum.odd, most))});
  }

 private:
  static HWY_INLINE Floats onto(Floats at, Edge edge) {
    return edge == Edge::Wrap ? fractionOf(at) : hn::Min(hn::Max(at, splat(0.0F)), splat(1.0F));
  }

  SmoothLevel smooth_;
  Edges edges_;
};

class AnisotropicUpright {
 public:
  AnisotropicUpright(const Texture& texture, Edge across, const Uprights& columns)
      : u_(columns.u), extent_(extentOf(texture, columns)), taps_(texture, {across, Edge::Clamp}) {}

  static HWY_INLINE Extent extentOf(const Texture& texture, const Uprights& columns) {
    const Floats none = splat(0.0F);
    return {columns.footprint, lengthOf(texture, columns), columns.uPerColumn, none, none,
            columns.vPerRow};
  }

  /// If not, one tap does, and SmoothUpright gives the same more quickly.
  static HWY_INLINE bool isNeeded(const Texture& texture, const Uprights& columns) {
    return !hn::AllFalse(kFloat,
                         lengthOf(texture, columns) > hn::Max(columns.footprint, splat(1.0F)));
  }

  HWY_INLINE Words at(Floats v, float /*belowHorizon*/) { return taps_.at(u_, v, extent_); }

 private:
  static HWY_INLINE Floats lengthOf(const Texture& texture, const Uprights& columns) {
    return columns.uPerColumn * splat(static_cast<float>(texture.size().width));
  }

  Floats u_;
  Extent extent_;
  AnisotropicLevel taps_;
};

}  // namespace gridcast::internal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
