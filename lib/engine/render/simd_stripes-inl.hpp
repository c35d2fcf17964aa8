// The loops of the SIMD painter, for any sampler of simd_texels-inl.hpp's kind.

// Highway includes this once for each target.
#if defined(GRIDCAST_SIMD_STRIPES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef GRIDCAST_SIMD_STRIPES_INL
#undef GRIDCAST_SIMD_STRIPES_INL
#else
#define GRIDCAST_SIMD_STRIPES_INL
#endif

#include <hwy/highway.h>

#include "engine/render/simd_light-inl.hpp"
#include "engine/render/simd_painter.hpp"
#include "engine/render/simd_texels-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace gridcast::internal::HWY_NAMESPACE {

/// One vector's worth of a batch's columns, within one band. It is painted from the top down, so
/// all that belongs to a column stays in registers.
class Stripe {
 public:
  Stripe(const Batch& batch, const CoverLanes& cover, int lane, const Band& band)
      : top_(widened(cover.top, lane)),
        bottom_(widened(cover.bottom, lane)),
        lane_(lane),
        rows_(intersect(batch.rows, band.rows)),
        pixels_(wordsOf(band.at(batch.x + lane, rows_.top))),
        stride_(band.stride) {}

  [[nodiscard]] HWY_INLINE bool isEmpty() const {
    return hn::AllTrue(kInt, bottom_ < splat(rows_.top + 1));
  }
  [[nodiscard]] HWY_INLINE Rows rows() const { return rows_; }

  template <class T>
  [[nodiscard]] HWY_INLINE auto load(const Lanes<T>& field) const {
    return hn::Load(hn::CappedTag<T, kGroupWidth>(), field.data() + lane_);
  }

  /// What the next row holds so far.
  [[nodiscard]] HWY_INLINE Words behind() const { return hn::Load(kWord, pixels_); }

  /// Writes the next row, in the lanes whose spans cover it.
  HWY_INLINE void write(int row, Words colors) {
    const LaneMask covered = hn::AndNot(splat(row) < top_, splat(row) < bottom_);
    hn::Store(choose(covered, colors, behind()), kWord, pixels_);
    pixels_ += stride_;
  }

 private:
  static HWY_INLINE Ints widened(const Lanes<std::int16_t>& rows, int lane) {
    return hn::PromoteTo(kInt,
                         hn::Load(hn::Rebind<std::int16_t, decltype(kInt)>(), rows.data() + lane));
  }

  Ints top_;
  Ints bottom_;
  int lane_;
  Rows rows_;
  std::uint32_t* pixels_;
  std::ptrdiff_t stride_;
};

HWY_INLINE Uprights uprightsOf(const Stripe& stripe, const UprightLanes& lanes) {
  return {stripe.load(lanes.u), stripe.load(lanes.vPerRow), stripe.load(lanes.footprint),
          stripe.load(lanes.uPerColumn), stripe.load(lanes.recession)};
}

template <class Sampler, class Light>
static HWY_FLATTEN void paintUpright(Stripe stripe, const Batch& batch, const UprightLanes& lanes,
                                     const BandRows& shared, Light light) {
  const World& world = shared.frame().world();
  const Fog fog = world.fog.value_or(Fog{});
  const Floats vAtHorizon = stripe.load(lanes.vAtHorizon);
  const Floats vPerRow = stripe.load(lanes.vPerRow);
  const Floats vAtTop = stripe.load(lanes.vAtTop);
  const float skyFade =
      batch.kind == SurfaceKind::Sky && fog.skyShare > 0 ? toFloat(1 / fog.skyShare) : 0;
  const bool foggy = skyFade > 0 || !hn::AllTrue(kWord, stripe.load(lanes.fog) == hn::Zero(kWord));
  const bool blended = batch.pass == Pass::Blended;
  Weight fogWeight(stripe.load(lanes.fog));
  Sampler sampler(world.textures[batch.texture], edgesOf(batch.kind, batch.orientation).across,
                  uprightsOf(stripe, lanes));

  const float* belowHorizon = shared.belowHorizon(stripe.rows());
  for (int row = stripe.rows().top; row < stripe.rows().bottom; ++row, ++belowHorizon) {
    const Floats v = fractionOf(
        hn::Min(hn::Max(vAtHorizon + splat(*belowHorizon) * vPerRow, vAtTop), splat(kLastV)));
    Words colors = light.apply(sampler.at(v, *belowHorizon), row, *belowHorizon);
    if (foggy) {
      if (skyFade > 0) {
        const Floats share = hn::Max(splat(1.0F) - (splat(1.0F) - v) * splat(skyFade), splat(0.0F));
        fogWeight = Weight(
            hn::BitCast(kWord, wholePartOf(share * splat(1.0F * kFullWeight) + splat(0.5F))));
      }
      colors = mix(colors, blended ? faded(splat(fog.color), alphaOf(colors)) : splat(fog.color),
                   fogWeight);
    }
    stripe.write(row, blended ? over(colors, stripe.behind()) : colors);
  }
}

template <class Sampler, class Light>
static HWY_FLATTEN void paintLevel(Stripe stripe, const Batch& batch, const LevelLanes& lanes,
                                   BandRows& shared, Light light) {
  const World& world = shared.frame().world();
  const BandRows::LevelValues* level = shared.level(batch.height, stripe.rows());
  const Floats originU = splat(shared.origin().u);
  const Floats originV = splat(shared.origin().v);
  const Floats uPerDepth = stripe.load(lanes.uPerDepth);
  const Floats vPerDepth = stripe.load(lanes.vPerDepth);
  const Floats texelsAlong = stripe.load(lanes.texelsAlong);
  const Floats texelsAcross = stripe.load(lanes.texelsAcross);
  const Floats uSpacing = stripe.load(lanes.uSpacing);
  const Floats vSpacing = stripe.load(lanes.vSpacing);
  const Words fogColor = splat(world.fog.value_or(Fog{}).color);
  Sampler sampler(world.textures[batch.texture]);

  for (int row = stripe.rows().top; row < stripe.rows().bottom; ++row, ++level) {
    const Floats depth = splat(level->depth);
    const Floats stretch = splat(level->stretch);
    const Extent extent{depth * texelsAcross,
                        depth * (texelsAlong * stretch),
                        depth * (uPerDepth * stretch),
                        depth * (vPerDepth * stretch),
                        depth * uSpacing,
                        depth * vSpacing};
    Words colors = sampler.at(fractionOf(originU + depth * uPerDepth),
                              fractionOf(originV + depth * vPerDepth), extent);
    colors = light.apply(colors, row, level->lightT);
    if (level->fog > 0)
      colors = mix(colors, fogColor, Weight(splat(static_cast<std::uint32_t>(level->fog))));
    stripe.write(row, colors);
  }
}

/// Passes `Filters::paint` each stripe of a section that has rows in the band, with its light.
template <class Filters>
void paintStripes(const Section& section, BandRows& shared, const Band& band) {
  const Batches& batches = section.batches;
  for (const Batch& batch : batches.all()) {
    if (intersect(batch.rows, band.rows).empty()) continue;
    const BatchLight* light =
        shared.lighting() != nullptr ? &section.lights.batches[batches.indexOf(batch)] : nullptr;
    for (int lane = 0; lane < kGroupWidth; lane += kLanes) {
      const Stripe stripe(batch, batches.cover(batch), lane, band);
      if (stripe.isEmpty()) continue;
      if (light == nullptr || light->isNeutral) {
        Filters::paint(stripe, batches, batch, shared, NoLight());
      } else {
        Filters::paint(stripe, batches, batch, shared,
                       StripeLight(section.lights, *light, lane, band.rows.top / kBandRows,
                                   shared.beamScratch()));
      }
    }
  }
}

}  // namespace gridcast::internal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
