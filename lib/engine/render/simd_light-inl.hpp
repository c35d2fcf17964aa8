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
    return wholePartOf(hn::Min(asFloats(levels & splat(255U)) * gain + splat(0.5F), alpha));
  };
  return channel(colors, gains.red) | (colors & splat(0xff000000U)) |
         hn::ShiftLeft<8>(channel(hn::ShiftRight<8>(colors), gains.green)) |
         hn::ShiftLeft<16>(channel(hn::ShiftRight<16>(colors), gains.blue));
}

/// Adds a beam to some rows, counted from the stripe's first. Bit i of `mask` says whether it
/// reaches row i.
static HWY_INLINE void addBeam(const Stripe& stripe, const Beam& beam, Words mask, Rows rows,
                               const float* t, PerRow<Gains>& gains) {
  const Floats speed = stripe.load(beam.speed);
  const Floats along = stripe.load(beam.along);
  const Floats aside = stripe.load(beam.aside);
  const Floats facing = stripe.load(beam.facing);
  const Floats inverseSquareRadius = splat(beam.inverseSquareRadius);
  const Gains color{splat(beam.gain[0]), splat(beam.gain[1]), splat(beam.gain[2])};
  // One loop would be so long a chain of results that the processor could not overlap its rounds.
  PerRow<Floats> squares;
  for (int i = rows.top; i < rows.bottom; ++i) {
    const Floats ahead = speed * splat(t[i]) - along;
    squares[i] = ahead * ahead + aside;
  }
  PerRow<Floats> strengths;
  for (int i = rows.top; i < rows.bottom; ++i) {
    const Floats square = squares[i];
    const Floats fall = hn::Max(splat(1.0F) - square * inverseSquareRadius, splat(0.0F));
    const Floats guess =
        hn::BitCast(kFloat, splat(kRootGuess) - hn::ShiftRight<1>(hn::BitCast(kWord, square)));
    strengths[i] = facing * (guess * (splat(kRootBend) - square * guess * guess)) * (fall * fall);
  }
  Words bit = splat(1U << rows.top);
  for (int i = rows.top; i < rows.bottom; ++i, bit += bit) {
    const Floats strength =
        hn::IfThenElseZero(hn::RebindMask(kFloat, hn::TestBit(mask, bit)), strengths[i]);
    gains[i].red += color.red * strength;
    gains[i].green += color.green * strength;
    gains[i].blue += color.blue * strength;
  }
}

/// `t` has a value for each of the stripe's rows, as SpanLine describes it.
static HWY_NOINLINE void applyLight(const Stripe& stripe, const BatchLights& lights,
                                    const BatchLight& light, const float* t,
                                    PerRow<Words>& colors) {
  const int count = stripe.count();
  const int band = stripe.rows().top / kBandRows;
  const int skipped = stripe.rows().top % kBandRows;
  const Gains base{stripe.load(light.base[0]), stripe.load(light.base[1]),
                   stripe.load(light.base[2])};
  PerRow<Gains> gains;
  bool hasBeams = false;
  for (const Beam& beam : lights.beamsOf(light)) hwy::Prefetch(&lights.masksOf(beam, band));
  for (const Beam& beam : lights.beamsOf(light)) {
    const Lanes<std::uint32_t>& masks = lights.masksOf(beam, band);
    std::uint32_t anyLane = 0;
    for (int lane = 0; lane < kLanes; ++lane) anyLane |= masks[stripe.lane() + lane];
    anyLane >>= skipped;
    if (anyLane == 0) continue;
    if (!std::exchange(hasBeams, true)) {
      for (int i = 0; i < count; ++i) gains[i] = base;
    }
    addBeam(stripe, beam, hn::ShiftRightSame(stripe.load(masks), skipped),
            {std::countr_zero(anyLane), std::min(count, kBandRows - std::countl_zero(anyLane))}, t,
            gains);
  }
  if (hasBeams) {
    for (int i = 0; i < count; ++i) colors[i] = lit(colors[i], gains[i]);
  } else {
    for (int i = 0; i < count; ++i) colors[i] = lit(colors[i], base);
  }
}

}  // namespace gridcast::internal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
