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

/// Samples each texture in the rows where it shows, and keeps it in the lanes where it does.
static HWY_NOINLINE void sampleTiled(const Batches& batches, const Batch& batch,
                                     const Stripe& stripe, BandRows& shared,
                                     PerRow<Words>& colors) {
  const World& world = shared.frame().world();
  const int top = stripe.rows().top;
  const BandRows::Level& level = shared.level(batch.height, stripe.rows());
  for (const TextureMask* mask = batches.firstMask(batch, top / kBandRows); mask != nullptr;
       mask = batches.masks().after(*mask)) {
    const auto sampleRows = [&](Rows rows, PerRow<Words>& out) HWY_ATTR {
      sample(world.textures[mask->texture], world.filter,
             LevelStripe(stripe, rows, batches.level(*mask), shared.origin(), level), out);
    };
    const RowMask shown(stripe, mask->rows);
    if (shown.isFull()) return sampleRows(stripe.rows(), colors);
    shown.forEachPart([&](Rows part) HWY_ATTR {
      PerRow<Words> own;
      sampleRows({top + part.top, top + part.bottom}, own);
      shown.forEach(part, [&](int i, LaneMask lanes) HWY_ATTR {
        colors[i] = choose(lanes, own[i - part.top], colors[i]);
      });
    });
  }
}

/// Leaves the colours of a stripe's textures in `colors`.
static HWY_NOINLINE void sampleStripe(const Batches& batches, const Batch& batch,
                                      const Stripe& stripe, BandRows& shared,
                                      PerRow<Words>& colors) {
  if (batch.texture == kNoTexture) return sampleTiled(batches, batch, stripe, shared, colors);
  const World& world = shared.frame().world();
  const Texture& texture = world.textures[batch.texture];
  if (batch.orientation == Orientation::Level) {
    return sample(texture, world.filter,
                  LevelStripe(stripe, stripe.rows(), batches.level(batch), shared.origin(),
                              shared.level(batch.height, stripe.rows())),
                  colors);
  }
  const UprightStripe upright(stripe, batches.upright(batch), shared);
  if (batch.isMixed) {
    std::array<const std::uint32_t*, kLanes> sheets{};
    for (int lane = 0; lane < kLanes; ++lane) {
      const Span* span = batches.spanOf(batch, stripe.lane() + lane);
      sheets[lane] = sheetOf(span != nullptr ? world.textures[span->texture] : texture);
    }
    return sampleMixed(texture, sheets, upright, colors);
  }
  if (texture.size().area() == 1) return sampleFlat(texture, stripe.count(), colors);
  if (world.filter == Filter::Nearest) return sampleNearest(texture, upright, colors);
  sampleFiltered(texture, world.filter, edgesOf(batch.kind, batch.orientation).across, upright,
                 Footprints(stripe, batches.footprints(batch)), colors);
}

}  // namespace gridcast::internal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
