// The crisp filter on vectors, which gives exactly what reference_painter.cpp gives. It is a unit
// of its own, so that it compiles beside simd_painter.cpp.

#include "engine/render/simd_crisp.hpp"

#include "base/simd/dispatch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/render/simd_crisp.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "engine/render/simd_anisotropic-inl.hpp"
#include "engine/render/simd_stripes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace gridcast::internal::HWY_NAMESPACE {
namespace {

HWY_INLINE Floats clamped(Floats value, float least, float most) {
  return hn::Min(hn::Max(value, splat(least)), splat(most));
}

/// A coordinate whose bilinear sample has square texels, and what is left of the taps' spread.
struct Sharpened {
  Sharpened(Floats coordinate, int size, Floats perColumn, Floats perRow) {
    const Floats one = splat(1.0F);
    const Floats texels = splat(static_cast<float>(size));
    const Floats across = hn::Min(hn::Abs(perColumn), one);
    const Floats down = hn::Min(hn::Abs(perRow), one);
    const Floats cover =
        hn::Max(hn::Sqrt(across * across + down * down) * texels, splat(kLeastCover));
    const Floats place = coordinate * texels;
    const Floats edge = hn::Floor(place + splat(0.5F));
    const Floats aside = clamped((place - edge) / cover, -0.5F, 0.5F);
    at = hn::IfThenElse(cover < one, hn::Min((edge + aside + splat(kHalfWeightStep)) / texels, one),
                        coordinate);
    smear = clamped(cover + cover - one, 0, 1);
  }

  Floats at;
  Floats smear;
};

/// The taps are most of the code, so all loops share one copy of them.
HWY_NOINLINE HWY_FLATTEN Words meanOfTaps(AnisotropicLevel& taps, Floats u, Floats v,
                                          const Extent& extent) {
  return taps.at(u, v, extent);
}

class CrispLevel {
 public:
  explicit CrispLevel(const Texture& texture) : size_(texture.size()), taps_(texture) {}

  HWY_INLINE Words at(Floats u, Floats v, Extent extent) {
    const Sharpened across(u, size_.width, extent.uAcross, extent.uAlong);
    const Sharpened down(v, size_.height, extent.vAcross, extent.vAlong);
    extent.uAlong *= across.smear;
    extent.vAlong *= down.smear;
    return meanOfTaps(taps_, across.at, down.at, extent);
  }

 private:
  Size size_;
  AnisotropicLevel taps_;
};

/// Several taps of fixed u. Their spread stays whole, since a pixel then covers more than a texel.
class UprightTaps {
 public:
  UprightTaps(const Texture& texture, Edge across, const Uprights& columns)
      : u_(columns.u),
        extent_(AnisotropicUpright::extentOf(texture, columns)),
        taps_(texture, {across, Edge::Clamp}) {}

  HWY_INLINE Words at(Floats v, float /*belowHorizon*/) {
    return meanOfTaps(taps_, u_, v, extent_);
  }

 private:
  Floats u_;
  Extent extent_;
  AnisotropicLevel taps_;
};

/// Gives an upright sampler the sharpened coordinates.
template <class Sampler>
class CrispUpright {
 public:
  CrispUpright(const Texture& texture, Edge across, const Uprights& columns)
      : vPerRow_(columns.vPerRow),
        recession_(columns.recession),
        sampler_(texture, across, withSharpU(texture, columns)),
        height_(texture.size().height) {}

  HWY_INLINE Words at(Floats v, float belowHorizon) {
    const Floats perColumn = splat(belowHorizon) * vPerRow_ * recession_;
    return sampler_.at(Sharpened(v, height_, perColumn, vPerRow_).at, belowHorizon);
  }

 private:
  static HWY_INLINE Uprights withSharpU(const Texture& texture, Uprights columns) {
    columns.u = Sharpened(columns.u, texture.size().width, columns.uPerColumn, splat(0.0F)).at;
    return columns;
  }

  Floats vPerRow_;
  Floats recession_;
  Sampler sampler_;
  int height_;
};

/// Chooses the sampler for a stripe.
struct CrispFilter {
  template <class Light>
  static HWY_INLINE void paint(const Stripe& stripe, const Batches& batches, const Batch& batch,
                               BandRows& shared, Light light) {
    const Texture& texture = shared.frame().world().textures[batch.texture];
    const bool isFlat = texture.size().area() == 1;
    if (batch.orientation == Orientation::Level) {
      const LevelLanes& lanes = batches.level(batch);
      if (isFlat) return paintLevel<FlatSampler>(stripe, batch, lanes, shared, light);
      return paintLevel<CrispLevel>(stripe, batch, lanes, shared, light);
    }
    const UprightLanes& lanes = batches.upright(batch);
    if (isFlat) return paintUpright<FlatSampler>(stripe, batch, lanes, shared, light);
    if (AnisotropicUpright::isNeeded(texture, uprightsOf(stripe, lanes)))
      return paintUpright<CrispUpright<UprightTaps>>(stripe, batch, lanes, shared, light);
    paintUpright<CrispUpright<SmoothUpright>>(stripe, batch, lanes, shared, light);
  }
};

PaintSection crispPaint() { return paintStripes<CrispFilter>; }

}  // namespace
}  // namespace gridcast::internal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gridcast::internal {

PaintSection crispPainter(Simd target) { return GRIDCAST_DISPATCH(crispPaint, target)(); }

}  // namespace gridcast::internal
#endif
