// Where the anisotropic and crisp filters take their samples, exactly as in reference_painter.cpp.

// Highway includes this once for each target.
#if defined(GRIDCAST_SIMD_TAPS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef GRIDCAST_SIMD_TAPS_INL
#undef GRIDCAST_SIMD_TAPS_INL
#else
#define GRIDCAST_SIMD_TAPS_INL
#endif

#include <hwy/highway.h>

#include "engine/render/sampling.hpp"
#include "engine/render/simd_colors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace gridcast::internal::HWY_NAMESPACE {

/// The smooth samples along a pixel that covers `width` by `length` texels. A lane that needs fewer
/// than another takes its own several times over, which gives the same mean.
class Taps {
 public:
  HWY_INLINE Taps(Floats width, Floats length)
      : footprint_(hn::Max(hn::Max(width, splat(1.0F)), length * splat(1 / kMostTaps))) {
    const Floats ratio = hn::Max(length / footprint_, splat(1.0F));
    smear_ = (splat(1.0F) - splat(1.0F) / ratio) * splat(0x1p-32F);
    // Rounding up a float's exponent gives the power of two of the taps.
    const Ints doublings =
        hn::ShiftRight<23>(hn::BitCast(kInt, ratio) + splat(0x7fffff)) - splat(127);
    halfSpacing_ = splat(1U << 31) >> hn::BitCast(kWord, doublings);
    doublings_ = hn::GetLane(hn::MaxOfLanes(kInt, doublings));
  }

  [[nodiscard]] HWY_INLINE int count() const { return 1 << doublings_; }

  /// That of each tap.
  [[nodiscard]] HWY_INLINE Floats footprint() const { return footprint_; }

  /// Calls `visit(offset)` for each tap. The offset is from the pixel's middle, in its lengths.
  template <class Visit>
  HWY_INLINE void forEach(const Visit& visit) const {
    // The pixel's length is the whole range of 32 bits, so a lane starts again by overflowing.
    const Words spacing = halfSpacing_ + halfSpacing_;
    const Floats smear = smear_;
    Words place = splat(1U << 31) + halfSpacing_;
    for (int left = count(); left > 0; --left, place += spacing)
      visit(hn::ConvertTo(kFloat, hn::BitCast(kInt, place)) * smear);
  }

  /// What a sum of taps starts from, so that its mean is rounded.
  [[nodiscard]] HWY_INLINE Spread emptySum() const {
    const Words half = splat(static_cast<std::uint32_t>(count() / 2) * 0x10001U);
    return {half, half};
  }

  [[nodiscard]] HWY_INLINE Words meanOf(const Spread& sum) const {
    return evenChannels(hn::ShiftRightSame(sum.even, doublings_)) |
           (hn::ShiftLeftSame(sum.odd, 8 - doublings_) & splat(0xff00ff00U));
  }

 private:
  Floats footprint_;
  Floats smear_;
  Words halfSpacing_;
  int doublings_;
};

HWY_INLINE Spread plus(const Spread& a, const Spread& b) {
  return {a.even + b.even, a.odd + b.odd};
}

/// A coordinate whose bilinear sample has square texels, and what is left of the taps' spread.
struct Sharpened {
  HWY_INLINE Sharpened(Floats coordinate, int size, Floats perColumn, Floats perRow) {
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

}  // namespace gridcast::internal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
