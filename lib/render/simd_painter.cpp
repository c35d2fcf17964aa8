#include "render/simd_painter.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "render/band_rows.hpp"
#include "render/reference_painter.hpp"
#include "simd/dispatch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/simd_painter.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "render/simd_texels-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace gridcast::internal::HWY_NAMESPACE {
namespace {

/// One vector's worth of a batch's columns, within one band. It is painted from the top down, so
/// all that belongs to a column stays in registers.
struct Stripe {
  const Frame& frame;
  const Batch& batch;
  const BatchLanes& lanes;
  int lane;
  Rows rows;
  Color* pixels;  ///< In the first of those rows.
  std::ptrdiff_t stride;

  [[nodiscard]] HWY_INLINE Floats load(const BatchLanes::Lanes<float>& field) const {
    return hn::Load(kFloat, field.data() + lane);
  }
};

/// Writes a stripe's pixels row after row, in the lanes whose spans cover the row.
class RowWriter {
 public:
  explicit RowWriter(const Stripe& stripe)
      : top_(hn::Load(kInt, stripe.lanes.top.data() + stripe.lane)),
        bottom_(hn::Load(kInt, stripe.lanes.bottom.data() + stripe.lane)),
        pixels_(wordsOf(stripe.pixels)),
        stride_(stripe.stride) {}

  [[nodiscard]] HWY_INLINE Words behind() const { return hn::Load(kWord, pixels_); }

  HWY_INLINE void write(int row, Words colors) {
    const auto isAboveSpan = splat(row) < top_;
    const auto covered = hn::AndNot(isAboveSpan, splat(row) < bottom_);
    hn::Store(hn::IfThenElse(hn::RebindMask(kWord, covered), colors, behind()), kWord, pixels_);
    pixels_ += stride_;
  }

 private:
  Ints top_;
  Ints bottom_;
  std::uint32_t* pixels_;
  std::ptrdiff_t stride_;
};

template <class Sampler>
void paintUpright(const Stripe& stripe, const float* belowHorizon, Sampler sampler) {
  const BatchLanes::Upright& lanes = stripe.lanes.upright;
  const Floats u = stripe.load(lanes.u);
  const Floats vAtHorizon = stripe.load(lanes.vAtHorizon);
  const Floats vPerRow = stripe.load(lanes.vPerRow);
  const Floats vAtTop = stripe.load(lanes.vAtTop);
  const Words fogWeights = hn::Load(kWord, lanes.fog.data() + stripe.lane);
  const bool foggy = !hn::AllTrue(kWord, fogWeights == hn::Zero(kWord));
  const Words fogColor = splat(stripe.frame.world().fog.value_or(Fog{}).color);
  const bool blended = stripe.batch.pass == Pass::Blended;
  sampler.focus(stripe.load(lanes.footprint));

  RowWriter writer(stripe);
  for (int row = stripe.rows.top, end = stripe.rows.bottom; row < end; ++row) {
    const Floats v = vAtHorizon + splat(*belowHorizon++) * vPerRow;
    Words colors = sampler.at(u, fractionOf(hn::Min(hn::Max(v, vAtTop), splat(kLastV))));
    if (foggy)
      colors = mix(colors, blended ? faded(fogColor, alphaOf(colors)) : fogColor, fogWeights);
    writer.write(row, blended ? over(colors, writer.behind()) : colors);
  }
}

template <class Sampler>
void paintLevel(const Stripe& stripe, const LevelOrigin& origin, const BandRows::Level* level,
                Sampler sampler) {
  const BatchLanes::Level& lanes = stripe.lanes.level;
  const Floats originU = splat(origin.u);
  const Floats originV = splat(origin.v);
  const Floats uPerDepth = stripe.load(lanes.uPerDepth);
  const Floats vPerDepth = stripe.load(lanes.vPerDepth);
  const Floats texelsAlong = stripe.load(lanes.texelsAlong);
  const Floats texelsAcross = stripe.load(lanes.texelsAcross);
  const bool foggy = stripe.frame.world().fog.has_value();
  const Words fogColor = splat(stripe.frame.world().fog.value_or(Fog{}).color);

  RowWriter writer(stripe);
  for (int row = stripe.rows.top, end = stripe.rows.bottom; row < end; ++row, ++level) {
    const Floats depth = splat(level->depth);
    sampler.focus(depth * hn::Max(texelsAlong * splat(level->stretch), texelsAcross));
    Words colors = sampler.at(fractionOf(originU + depth * uPerDepth),
                              fractionOf(originV + depth * vPerDepth));
    if (foggy) colors = mix(colors, fogColor, splat(level->fog));
    writer.write(row, colors);
  }
}

template <class Sampler>
void paintBatch(const Frame& frame, BandRows& shared, const Batch& batch, const BatchLanes& lanes,
                const Band& band) {
  const Rows rows = intersect(batch.rows, band.rows);
  const int skipped = rows.top - band.rows.top;
  const Sampler sampler(frame.world().textures[batch.texture], edgesOf(batch.kind, batch.stance));
  for (int lane = 0; lane < kGroupWidth; lane += kLanes) {
    const auto endsAboveBand = hn::Load(kInt, lanes.bottom.data() + lane) < splat(rows.top + 1);
    if (hn::AllTrue(kInt, endsAboveBand)) continue;
    const Stripe stripe{frame,      batch, lanes, lane, rows, band.row(rows.top) + batch.x + lane,
                        band.stride};
    if (batch.stance == Stance::Level) {
      paintLevel(stripe, shared.origin(), shared.level(batch.height) + skipped, sampler);
    } else {
      paintUpright(stripe, shared.belowHorizon() + skipped, sampler);
    }
  }
}

void paint(const Frame& frame, const Batches& batches, const Band& band) {
  const World& world = frame.world();
  BandRows shared(frame, band.rows);
  for (std::size_t i = 0; i < batches.size(); ++i) {
    const Batch& batch = batches.batch(i);
    if (intersect(batch.rows, band.rows).empty()) continue;
    if (world.textures[batch.texture].size().area() == 1) {
      paintBatch<FlatSampler>(frame, shared, batch, batches.lanes(i), band);
    } else if (world.filter == Filter::Nearest) {
      paintBatch<NearestSampler>(frame, shared, batch, batches.lanes(i), band);
    } else {
      paintBatch<SmoothSampler>(frame, shared, batch, batches.lanes(i), band);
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

void packRgb(const Color* row, int width, std::uint8_t* rgb) {
  int x = 0;
#if HWY_TARGET != HWY_SCALAR
  // Squeeze each four pixels into three words, and then close the gaps between those.
  constexpr hn::Repartition<std::uint8_t, decltype(kWord)> kByte;
  alignas(16) static constexpr std::array<std::uint8_t, 16> kBytes{0, 1, 2,  4,  5,  6,
                                                                   8, 9, 10, 12, 13, 14};
  static constexpr std::array<std::int32_t, 16> kWords{0, 1, 2, 4, 5, 6, 8, 9, 10, 12, 13, 14};
  const auto bytes = hn::LoadDup128(kByte, kBytes.data());
  const auto words =
      hn::IndicesFromVec(kWord, hn::Min(hn::LoadU(kInt, kWords.data()), splat(kLanes - 1)));
  // A store writes a quarter more than it should, which must still fall within this row.
  for (; 3 * x + 4 * kLanes <= 3 * width; x += kLanes, rgb += std::ptrdiff_t{3} * kLanes) {
    const auto squeezed =
        hn::TableLookupBytes(hn::BitCast(kByte, hn::Load(kWord, wordsOf(row + x))), bytes);
    hn::StoreU(hn::BitCast(kByte, hn::TableLookupLanes(hn::BitCast(kWord, squeezed), words)), kByte,
               rgb);
  }
#endif
  reference::packRgb(row + x, width - x, rgb);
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

Painter painter() { return {simdOf(HWY_TARGET), paint, accumulate, average, packRgb}; }

}  // namespace
}  // namespace gridcast::internal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gridcast::internal {

Painter simdPainter(Simd target) { return GRIDCAST_DISPATCH(painter, target)(); }

}  // namespace gridcast::internal
#endif
