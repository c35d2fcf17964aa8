// Lays fog over the rows of a stripe, exactly as reference_painter.cpp does.

// Highway includes this once for each target.
#if defined(GRIDCAST_SIMD_FOG_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef GRIDCAST_SIMD_FOG_INL
#undef GRIDCAST_SIMD_FOG_INL
#else
#define GRIDCAST_SIMD_FOG_INL
#endif

#include <hwy/highway.h>

#include "engine/render/simd_upright-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace gridcast::internal::HWY_NAMESPACE {

HWY_INLINE void fogLevel(const Fog& fog, const int* weights, int count, PerRow<Words>& colors) {
  const Words color = splat(fog.color);
  for (int i = 0; i < count; ++i) {
    if (weights[i] > 0)
      colors[i] = mix(colors[i], color, Weight::of(splat(static_cast<std::uint32_t>(weights[i]))));
  }
}

HWY_INLINE void fogSky(const Fog& fog, const UprightStripe& stripe, PerRow<Words>& colors) {
  const Floats fade = splat(toFloat(1 / fog.skyShare));
  const Words color = splat(fog.color);
  for (int i = 0; i < stripe.count; ++i) {
    const Floats share = hn::Max(splat(1.0F) - (splat(1.0F) - stripe.v(i)) * fade, splat(0.0F));
    const Words weight = wholePartOf(share * splat(1.0F * kFullWeight) + splat(0.5F));
    colors[i] = mix(colors[i], color, Weight::of(weight));
  }
}

HWY_INLINE void fogUpright(const Fog& fog, Words weights, Pass pass, int count,
                           PerRow<Words>& colors) {
  if (hn::AllTrue(kWord, weights == hn::Zero(kWord))) return;
  const Weight weight = Weight::of(weights);
  const Words color = splat(fog.color);
  for (int i = 0; i < count; ++i) {
    colors[i] =
        mix(colors[i], pass == Pass::Blended ? faded(color, alphaOf(colors[i])) : color, weight);
  }
}

HWY_INLINE void applyFog(const Fog& fog, const Batches& batches, const Batch& batch,
                         const Stripe& stripe, BandRows& shared, PerRow<Words>& colors) {
  if (batch.orientation == Orientation::Level) {
    fogLevel(fog, BandRows::from(shared.level(batch.height, stripe.rows()).fog, stripe.rows()),
             stripe.count(), colors);
  } else if (batch.kind == SurfaceKind::Sky && fog.skyShare > 0) {
    fogSky(fog, UprightStripe(stripe, batches.upright(batch), shared), colors);
  } else {
    fogUpright(fog, stripe.loadCovered(batches.upright(batch).fog), batch.pass, stripe.count(),
               colors);
  }
}

}  // namespace gridcast::internal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
