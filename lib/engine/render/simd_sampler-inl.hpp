// The first step of painting a stripe.

// Highway includes this once for each target.
#if defined(GRIDCAST_SIMD_SAMPLER_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef GRIDCAST_SIMD_SAMPLER_INL
#undef GRIDCAST_SIMD_SAMPLER_INL
#else
#define GRIDCAST_SIMD_SAMPLER_INL
#endif

#include <hwy/highway.h>

#include "engine/render/simd_level-inl.hpp"
#include "engine/render/simd_upright-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace gridcast::internal::HWY_NAMESPACE {

/// Leaves the colours of a stripe's texture in `colors`.
static HWY_NOINLINE void sampleStripe(const Batches& batches, const Batch& batch,
                                      const Stripe& stripe, BandRows& shared,
                                      PerRow<Words>& colors) {
  const World& world = shared.frame().world();
  const Texture& texture = world.textures[batch.texture];
  if (batch.isMixed) {
    const UprightLanes& lanes = batches.upright(batch);
    sampleMixed(texture, &lanes.texels[stripe.lane()], UprightStripe(stripe, lanes, shared),
                colors);
  } else if (texture.size().area() == 1) {
    const Words color = splat(texture.at(0, 0));
    for (int i = 0; i < stripe.count(); ++i) colors[i] = color;
  } else if (batch.orientation == Orientation::Level) {
    sample(texture, world.filter,
           LevelStripe(stripe, batches.level(batch), shared.origin(),
                       shared.level(batch.height, stripe.rows())),
           colors);
  } else {
    sample(texture, world.filter, edgesOf(batch.kind, batch.orientation).across,
           UprightStripe(stripe, batches.upright(batch), shared), colors);
  }
}

}  // namespace gridcast::internal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
