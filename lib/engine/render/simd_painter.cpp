#include "engine/render/simd_painter.hpp"

#include <algorithm>
#include <array>

#include "base/simd/dispatch.hpp"
#include "engine/render/reference_painter.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/render/simd_painter.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "engine/render/simd_fog-inl.hpp"
#include "engine/render/simd_light-inl.hpp"
#include "engine/render/simd_sampler-inl.hpp"
#include "engine/render/simd_surfaces-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace gridcast::internal::HWY_NAMESPACE {
namespace {

void paint(const Section& section, BandRows& shared, const Band& band) {
  const Batches& batches = section.batches;
  const std::optional<Fog>& fog = shared.frame().world().fog;
  forEachStripe(batches, band.rows, [&](const Batch& batch, const Stripe& stripe) HWY_ATTR {
    PerRow<Words> colors;
    sampleStripe(batches, batch, stripe, shared, colors);
    if (shared.lighting() != nullptr) {
      const BatchLight& light = section.lights.batches[batches.indexOf(batch)];
      if (!light.isNeutral)
        applyLight(stripe, section.lights, light, shared.lightT(batch, stripe.rows()), colors);
    }
    if (fog) applyFog(*fog, batches, batch, stripe, shared, colors);

    std::uint32_t* pixels = wordsOf(band.at(batch.x + stripe.lane(), stripe.rows().top));
    if (batch.pass == Pass::Blended) {
      stripe.write(pixels, band.stride,
                   [&](int i, Words behind) HWY_ATTR { return over(colors[i], behind); });
    } else {
      stripe.write(pixels, band.stride,
                   [&](int i, Words /*behind*/) HWY_ATTR { return colors[i]; });
    }
  });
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

void pack(const Band& band, const Plane<std::uint8_t>& rgb) {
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
  const auto packed = [&](const std::uint32_t* colors) HWY_ATTR {
    const auto squeezed = hn::TableLookupBytes(hn::BitCast(kByte, hn::Load(kWord, colors)), bytes);
    return hn::TableLookupLanes(hn::BitCast(kWord, squeezed), words);
  };
  for (int y = band.rows.top; y < band.rows.bottom && count > 0; ++y) {
    const std::uint32_t* in = wordsOf(band.at(left, y));
    std::uint8_t* out = rgb.row(y) + std::ptrdiff_t{3} * left;
    // Each store writes a third too much, which the next one covers.
    for (int i = kLanes; i < count; i += kLanes, in += kLanes, out += std::ptrdiff_t{3} * kLanes)
      hn::StoreU(hn::BitCast(kByte, packed(in)), kByte, out);
    constexpr hn::Half<decltype(kByte)> kHalf;
    constexpr hn::Half<decltype(kHalf)> kQuarter;
    const auto last = hn::BitCast(kByte, packed(in));
    hn::StoreU(hn::LowerHalf(kHalf, last), kHalf, out);
    hn::StoreU(hn::LowerHalf(kQuarter, hn::UpperHalf(kHalf, last)), kQuarter,
               out + sizeof last / 2);
  }
#endif
  if (const int rest = left + count; rest < right)
    reference::pack({band.rows, {rest, right}, band.at(rest, band.rows.top), band.stride}, rgb);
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

Painter painter() { return {simdOf(HWY_TARGET), paint, accumulate, average, pack, survey}; }

}  // namespace
}  // namespace gridcast::internal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gridcast::internal {

Painter simdPainter(Simd target) { return GRIDCAST_DISPATCH(painter, target)(); }

}  // namespace gridcast::internal
#endif
