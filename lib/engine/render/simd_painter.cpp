#include "engine/render/simd_painter.hpp"

#include <algorithm>
#include <array>

#include "base/simd/dispatch.hpp"
#include "engine/render/reference_painter.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/render/simd_painter.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "engine/render/simd_anisotropic-inl.hpp"
#include "engine/render/simd_light-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace gridcast::internal::HWY_NAMESPACE {
namespace {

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
          stripe.load(lanes.uPerColumn)};
}

template <class Sampler, class Light>
HWY_FLATTEN void paintUpright(Stripe stripe, const Batch& batch, const UprightLanes& lanes,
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
    Words colors = light.apply(sampler.at(v), row, *belowHorizon);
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
HWY_FLATTEN void paintLevel(Stripe stripe, const Batch& batch, const LevelLanes& lanes,
                            BandRows& shared, Light light) {
  const World& world = shared.frame().world();
  const BandRows::LevelValues* level = shared.level(batch.height, stripe.rows());
  const Floats originU = splat(shared.origin().u);
  const Floats originV = splat(shared.origin().v);
  const Floats uPerDepth = stripe.load(lanes.uPerDepth);
  const Floats vPerDepth = stripe.load(lanes.vPerDepth);
  const Floats texelsAlong = stripe.load(lanes.texelsAlong);
  const Floats texelsAcross = stripe.load(lanes.texelsAcross);
  const Words fogColor = splat(world.fog.value_or(Fog{}).color);
  Sampler sampler(world.textures[batch.texture]);

  for (int row = stripe.rows().top; row < stripe.rows().bottom; ++row, ++level) {
    const Floats depth = splat(level->depth);
    const Floats stretch = splat(level->stretch);
    const Extent extent{depth * texelsAcross, depth * (texelsAlong * stretch),
                        depth * (uPerDepth * stretch), depth * (vPerDepth * stretch)};
    Words colors = sampler.at(fractionOf(originU + depth * uPerDepth),
                              fractionOf(originV + depth * vPerDepth), extent);
    colors = light.apply(colors, row, level->lightT);
    if (level->fog > 0)
      colors = mix(colors, fogColor, Weight(splat(static_cast<std::uint32_t>(level->fog))));
    stripe.write(row, colors);
  }
}

template <class Light>
HWY_INLINE void paintStripe(const Stripe& stripe, const Batches& batches, const Batch& batch,
                            BandRows& shared, Light light) {
  const World& world = shared.frame().world();
  const Texture& texture = world.textures[batch.texture];
  const bool isFlat = texture.size().area() == 1;
  if (batch.orientation == Orientation::Level) {
    const LevelLanes& lanes = batches.level(batch);
    if (isFlat) return paintLevel<FlatSampler>(stripe, batch, lanes, shared, light);
    if (world.filter == Filter::Nearest)
      return paintLevel<NearestLevel>(stripe, batch, lanes, shared, light);
    if (world.filter == Filter::Smooth)
      return paintLevel<SmoothLevel>(stripe, batch, lanes, shared, light);
    return paintLevel<AnisotropicLevel>(stripe, batch, lanes, shared, light);
  }
  const UprightLanes& lanes = batches.upright(batch);
  if (isFlat) return paintUpright<FlatSampler>(stripe, batch, lanes, shared, light);
  if (world.filter == Filter::Nearest)
    return paintUpright<NearestUpright>(stripe, batch, lanes, shared, light);
  if (AnisotropicUpright::isNeeded(texture, uprightsOf(stripe, lanes)))
    return paintUpright<AnisotropicUpright>(stripe, batch, lanes, shared, light);
  paintUpright<SmoothUpright>(stripe, batch, lanes, shared, light);
}

void paint(const Section& section, BandRows& shared, const Band& band) {
  const Batches& batches = section.batches;
  for (const Batch& batch : batches.all()) {
    if (intersect(batch.rows, band.rows).empty()) continue;
    const BatchLight* light =
        shared.lighting() != nullptr ? &section.lights.batches[batches.indexOf(batch)] : nullptr;
    for (int lane = 0; lane < kGroupWidth; lane += kLanes) {
      const Stripe stripe(batch, batches.cover(batch), lane, band);
      if (stripe.isEmpty()) continue;
      if (light == nullptr || light->isNeutral) {
        paintStripe(stripe, batches, batch, shared, NoLight());
      } else {
        paintStripe(stripe, batches, batch, shared,
                    StripeLight(section.lights, *light, lane, band.rows.top / kBandRows,
                                shared.beamScratch()));
      }
    }
  }
}

void accumulate(const Color* row, int width, ChannelSums sums) {
  for (int x = 0; x < width; x += kLanes) {
    const Words colors = hn::Load(kWord, wordsOf(row + x));
    const Words green = oddChannels(colors) & splat(255U);
    hn::Store(hn::Load(kWord, sums.redBlue + x) + evenChannels(colors), kWord, sums.redBlue + x);
    hn::Store(hn::Load(kWord, sums.green + x) + green, kWord, sums.green + x);
  }
}

/// The sums are far below 2^24, so a float division truncates to the exact integer quotient.
HWY_INLINE Words meanOf(Words sum, int count) {
  const Floats rounded = hn::ConvertTo(kFloat, hn::BitCast(kInt, sum) + splat(count / 2));
  return hn::BitCast(kWord, hn::ConvertTo(kInt, rounded / splat(static_cast<float>(count))));
}

void average(ChannelSums sums, int factor, int width, Color* row) {
  const int count = factor * factor;
  for (int x = 0; x < width; x += kLanes) {
    const Ints first = hn::Min(hn::Iota(kInt, x), splat(width - 1)) * splat(factor);
    Words red = hn::Zero(kWord);
    Words green = red;
    Words blue = red;
    for (int sample = 0; sample < factor; ++sample) {
      const Words redBlue = hn::GatherIndex(kWord, sums.redBlue + sample, first);
      red += redBlue & splat(0xffffU);
      green += hn::GatherIndex(kWord, sums.green + sample, first);
      blue += hn::ShiftRight<16>(redBlue);
    }
    const Words colors = meanOf(red, count) | hn::ShiftLeft<8>(meanOf(green, count)) |
                         hn::ShiftLeft<16>(meanOf(blue, count)) | splat(kBlack);
    hn::Store(colors, kWord, wordsOf(row + x));
  }
}

void pack(const Band& band, int pictureWidth, const Plane<std::uint8_t>& rgb) {
  const auto [left, right] = band.columns;
  int count = 0;
#if HWY_TARGET != HWY_SCALAR
  // Squeeze each four pixels into three words, and then close the gaps between those.
  constexpr hn::Repartition<std::uint8_t, decltype(kWord)> kByte;
  alignas(16) static constexpr std::array<std::uint8_t, 16> kBytes{0, 1, 2,  4,  5,  6,
                                                                   8, 9, 10, 12, 13, 14};
  static constexpr std::array<std::int32_t, 16> kWords{0, 1, 2, 4, 5, 6, 8, 9, 10, 12, 13, 14};
  const auto bytes = hn::LoadDup128(kByte, kBytes.data());
  const auto words =
      hn::IndicesFromVec(kWord, hn::Min(hn::LoadU(kInt, kWords.data()), splat(kLanes - 1)));
  count = (right - left) / kLanes * kLanes;
  // A store writes a third more than it should, which must still fall within the row.
  const int lastDirect = pictureWidth - (kLanes + 2) / 3 - kLanes - left;
  std::array<std::uint8_t, sizeof(Words)> spare;
  for (int y = band.rows.top; y < band.rows.bottom; ++y) {
    const std::uint32_t* in = wordsOf(band.at(left, y));
    std::uint8_t* out = rgb.row(y) + std::ptrdiff_t{3} * left;
    for (int i = 0; i < count; i += kLanes, out += std::ptrdiff_t{3} * kLanes) {
      const auto squeezed =
          hn::TableLookupBytes(hn::BitCast(kByte, hn::Load(kWord, in + i)), bytes);
      hn::StoreU(hn::BitCast(kByte, hn::TableLookupLanes(hn::BitCast(kWord, squeezed), words)),
                 kByte, i <= lastDirect ? out : spare.data());
      if (i > lastDirect) std::copy_n(spare.data(), 3 * kLanes, out);
    }
  }
#endif
  if (const int rest = left + count; rest < right)
    reference::pack({band.rows, {rest, right}, band.at(rest, band.rows.top), band.stride},
                    pictureWidth, rgb);
}

constexpr Simd simdOf(std::int64_t highwayTarget) {
  switch (highwayTarget) {
    case HWY_AVX3: return Simd::Avx3;
    case HWY_AVX2: return Simd::Avx2;
    case HWY_SSE4: return Simd::Sse4;
    case HWY_SSSE3: return Simd::Ssse3;
    case HWY_NEON: return Simd::Neon;
    default: return Simd::Scalar;
  }
}

Painter painter() { return {simdOf(HWY_TARGET), paint, accumulate, average, pack}; }

}  // namespace
}  // namespace gridcast::internal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gridcast::internal {

Painter simdPainter(Simd target) { return GRIDCAST_DISPATCH(painter, target)(); }

}  // namespace gridcast::internal
#endif
