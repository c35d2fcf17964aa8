// Lights the rows of a stripe, exactly as reference_light.cpp does.

// Highway includes this once for each target.
#if defined(GRIDCAST_SIMD_LIGHT_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef GRIDCAST_SIMD_LIGHT_INL
#undef GRIDCAST_SIMD_LIGHT_INL
#else
#define GRIDCAST_SIMD_LIGHT_INL
#endif

#include <hwy/cache_control.h>
#include <hwy/highway.h>

#include <algorithm>
#include <bit>
#include <utility>

#include "engine/render/batch_lights.hpp"
#include "engine/render/simd_stripe-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace gridcast::internal::HWY_NAMESPACE {

struct Gains {
  Floats red, green, blue;
};

HWY_INLINE Words lit(Words colors, const Gains& gains) {
  const auto asFloats = [](Words levels)
                            HWY_ATTR { return hn::ConvertTo(kFloat, hn::BitCast(kInt, levels)); };
  const Floats alpha = asFloats(alphaOf(colors));
  const auto channel = [alpha, asFloats](Words levels, Floats gain) HWY_ATTR {
    return wholePartOf(hn::Min(asFloats(levels) * gain + splat(0.5F), alpha));
  };
  return (channel(channelOf<0>(colors), gains.red) | (colors & splat(0xff000000U))) |
         (hn::ShiftLeft<8>(channel(channelOf<1>(colors), gains.green)) |
          hn::ShiftLeft<16>(channel(channelOf<2>(colors), gains.blue)));
}

/// One lamp's light on a stripe. Rows count from the stripe's first, as do the bits of its masks.
class StripeBeam {
 public:
  HWY_INLINE StripeBeam(const Stripe& stripe, const Beam& beam, const Lanes<std::uint32_t>& masks)
      : stripe_(stripe), beam_(beam), masks_(masks) {
    for (int lane = 0; lane < kLanes; ++lane) {
      anyLane_ |= masks[stripe.lane() + lane];
      allLanes_ &= masks[stripe.lane() + lane];
    }
    const std::uint32_t ownRows = ~0U >> (kBandRows - stripe.count());
    anyLane_ = anyLane_ >> skipped() & ownRows;
    allLanes_ = allLanes_ >> skipped() & ownRows;
  }

  [[nodiscard]] HWY_INLINE bool isDark() const { return anyLane_ == 0; }
  [[nodiscard]] HWY_INLINE bool hasNoShadow() const {
    return allLanes_ == ~0U >> (kBandRows - stripe_.count());
  }

  /// Calls `visit(i, strength)` for the rows from the first that it reaches to the last.
  template <class Visit>
  HWY_INLINE void forEachRow(const float* t, const Visit& visit) const {
    const int first = std::countr_zero(anyLane_);
    const int end = kBandRows - std::countl_zero(anyLane_);
    const Floats speed = stripe_.load(beam_.speed);
    const Floats along = stripe_.load(beam_.along);
    const Floats aside = stripe_.load(beam_.aside);
    const Floats facing = stripe_.load(beam_.facing);
    const Floats inverseSquareRadius = splat(beam_.inverseSquareRadius);
    // One loop would be so long a chain of results that the processor could not overlap its rounds.
    PerRow<Floats> squares;
    for (int i = first; i < end; ++i) {
      const Floats ahead = speed * splat(t[i]) - along;
      squares[i] = ahead * ahead + aside;
    }
    for (int i = first; i < end; ++i) {
      const Floats square = squares[i];
      const Floats fall = hn::Max(splat(1.0F) - square * inverseSquareRadius, splat(0.0F));
      const Floats guess =
          hn::BitCast(kFloat, splat(kRootGuess) - hn::ShiftRight<1>(hn::BitCast(kWord, square)));
      visit(i, facing * (guess * (splat(kRootBend) - square * guess * guess)) * (fall * fall));
    }
  }

  /// Adds it to the gains of the rows that it reaches, or sets those to `base` plus it, if given.
  HWY_INLINE void add(const float* t, PerRow<Gains>& gains, const Gains* base = nullptr) const {
    const Gains color{splat(beam_.gain[0]), splat(beam_.gain[1]), splat(beam_.gain[2])};
    const auto addTo = [&](int i, Floats strength) HWY_ATTR {
      const Gains& old = base != nullptr ? *base : gains[i];
      gains[i].red = old.red + color.red * strength;
      gains[i].green = old.green + color.green * strength;
      gains[i].blue = old.blue + color.blue * strength;
    };
    if (hasNoShadow()) return forEachRow(t, addTo);
    PerRow<Floats> strengths;
    forEachRow(t, [&](int i, Floats strength) HWY_ATTR { strengths[i] = strength; });
    const int first = std::countr_zero(anyLane_);
    const int end = kBandRows - std::countl_zero(anyLane_);
    const Words masks = stripe_.load(masks_);
    Words bit = splat(1U << (skipped() + first));
    for (int i = first; i < end; ++i, bit += bit)
      addTo(i, hn::IfThenElseZero(hn::RebindMask(kFloat, hn::TestBit(masks, bit)), strengths[i]));
  }

 private:
  [[nodiscard]] HWY_INLINE int skipped() const { return stripe_.rows().top % kBandRows; }

  const Stripe& stripe_;
  const Beam& beam_;
  const Lanes<std::uint32_t>& masks_;
  std::uint32_t anyLane_ = 0;
  std::uint32_t allLanes_ = ~0U;
};

/// `t` has a value for each of the stripe's rows, as SpanLine describes it.
static HWY_NOINLINE void applyLight(const Stripe& stripe, const BatchLights& lights,
                                    const BatchLight& light, const float* t,
                                    PerRow<Words>& colors) {
  const int count = stripe.count();
  const int band = stripe.rows().top / kBandRows;
  const Gains base{stripe.load(light.base[0]), stripe.load(light.base[1]),
                   stripe.load(light.base[2])};
  PerRow<Gains> gains;
  bool hasGains = false;
  for (const Beam& source : lights.beamsOf(light)) {
    const StripeBeam beam(stripe, source, lights.masksOf(source, band));
    if (beam.isDark()) continue;
    if (!std::exchange(hasGains, true)) {
      if (beam.hasNoShadow()) {
        beam.add(t, gains, &base);
        continue;
      }
      for (int i = 0; i < count; ++i) gains[i] = base;
    }
    beam.add(t, gains);
  }
  if (hasGains) {
    for (int i = 0; i < count; ++i) colors[i] = lit(colors[i], gains[i]);
  } else {
    for (int i = 0; i < count; ++i) colors[i] = lit(colors[i], base);
  }
}

/// Asks for a batch's beams and their masks early. They were made long ago, and have left the
/// cache.
HWY_INLINE void prefetchLight(const BatchLights& lights, const BatchLight& light, int band) {
  for (const Beam& beam : lights.beamsOf(light)) {
    hwy::Prefetch(&lights.masksOf(beam, band));
    for (const Lanes<float>* field : {&beam.speed, &beam.along, &beam.aside, &beam.facing})
      hwy::Prefetch(field);
  }
}

}  // namespace gridcast::internal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
