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

/// Calls `visit(i, strength)` for some rows of a stripe, as if no shadow fell on them.
template <class Visit>
HWY_INLINE void forEachStrength(const Stripe& stripe, const Beam& beam, Rows rows, const float* t,
                                const Visit& visit) {
  const Floats speed = stripe.load(beam.speed);
  const Floats along = stripe.load(beam.along);
  const Floats aside = stripe.load(beam.aside);
  const Floats facing = stripe.load(beam.facing);
  const Floats inverseSquareRadius = splat(beam.inverseSquareRadius);
  // One loop would be so long a chain of results that the processor could not overlap its rounds.
  PerRow<Floats> squares;
#pragma GCC unroll 4
  for (int i = rows.top; i < rows.bottom; ++i) {
    const Floats ahead = speed * splat(t[i]) - along;
    squares[i] = ahead * ahead + aside;
  }
#pragma GCC unroll 2
  for (int i = rows.top; i < rows.bottom; ++i) {
    const Floats square = squares[i];
    const Floats fall = hn::Max(splat(1.0F) - square * inverseSquareRadius, splat(0.0F));
    const Floats guess =
        hn::BitCast(kFloat, splat(kRootGuess) - hn::ShiftRight<1>(hn::BitCast(kWord, square)));
    visit(i, facing * (guess * (splat(kRootBend) - square * guess * guess)) * (fall * fall));
  }
}

/// Adds a beam to the gains of the rows that it reaches, or sets those to `base` plus it, if given.
HWY_INLINE void addBeam(const Stripe& stripe, const Beam& beam, const RowMask& reached,
                        const float* t, PerRow<Gains>& gains, const Gains* base = nullptr) {
  const Gains color{splat(beam.gain[0]), splat(beam.gain[1]), splat(beam.gain[2])};
  const auto add = [&](int i, Floats strength) HWY_ATTR {
    const Gains& old = base != nullptr ? *base : gains[i];
    gains[i].red = old.red + color.red * strength;
    gains[i].green = old.green + color.green * strength;
    gains[i].blue = old.blue + color.blue * strength;
  };
  if (reached.isFull()) return forEachStrength(stripe, beam, reached.rows(), t, add);
  PerRow<Floats> strengths;
  forEachStrength(stripe, beam, reached.rows(), t,
                  [&](int i, Floats strength) HWY_ATTR { strengths[i] = strength; });
  reached.forEach(reached.rows(), [&](int i, LaneMask isLit) HWY_ATTR {
    add(i, hn::IfThenElseZero(hn::RebindMask(kFloat, isLit), strengths[i]));
  });
}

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
  for (const Beam& beam : lights.beamsOf(light)) {
    const RowMask reached(stripe, lights.masksOf(beam, band));
    if (reached.isEmpty()) continue;
    if (!std::exchange(hasGains, true)) {
      if (reached.isFull()) {
        addBeam(stripe, beam, reached, t, gains, &base);
        continue;
      }
      for (int i = 0; i < count; ++i) gains[i] = base;
    }
    addBeam(stripe, beam, reached, t, gains);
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
