// Samples the texture of a floor, a ceiling or a top, exactly as reference_painter.cpp does.

// Highway includes this once for each target.
#if defined(GRIDCAST_SIMD_LEVEL_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef GRIDCAST_SIMD_LEVEL_INL
#undef GRIDCAST_SIMD_LEVEL_INL
#else
#define GRIDCAST_SIMD_LEVEL_INL
#endif

#include <hwy/highway.h>

#include <array>

#include "engine/render/band_rows.hpp"
#include "engine/render/simd_taps-inl.hpp"
#include "engine/render/simd_texels-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace gridcast::internal::HWY_NAMESPACE {

/// How a texture lies on the rows of a level stripe.
struct LevelStripe {
  HWY_INLINE LevelStripe(const Stripe& stripe, const LevelLanes& group, LevelOrigin origin,
                         const BandRows::Level& level)
      : originU(splat(origin.u)),
        originV(splat(origin.v)),
        uPerDepth(stripe.load(group.uPerDepth)),
        vPerDepth(stripe.load(group.vPerDepth)),
        texelsAlong(stripe.load(group.texelsAlong)),
        texelsAcross(stripe.load(group.texelsAcross)),
        uSpacing(stripe.load(group.uSpacing)),
        vSpacing(stripe.load(group.vSpacing)),
        depths(BandRows::from(level.depth, stripe.rows())),
        stretches(BandRows::from(level.stretch, stripe.rows())),
        count(stripe.count()) {}

  [[nodiscard]] HWY_INLINE Floats depth(int i) const { return splat(depths[i]); }
  [[nodiscard]] HWY_INLINE Floats u(int i) const {
    return fractionOf(originU + depth(i) * uPerDepth);
  }
  [[nodiscard]] HWY_INLINE Floats v(int i) const {
    return fractionOf(originV + depth(i) * vPerDepth);
  }

  /// A pixel covers so many texels by so many.
  [[nodiscard]] HWY_INLINE Floats width(int i) const { return depth(i) * texelsAcross; }
  [[nodiscard]] HWY_INLINE Floats length(int i) const { return along(i, texelsAlong); }

  /// How much something changes over a pixel's length.
  [[nodiscard]] HWY_INLINE Floats along(int i, Floats perDepth) const {
    return depth(i) * (perDepth * splat(stretches[i]));
  }

  Floats originU, originV, uPerDepth, vPerDepth, texelsAlong, texelsAcross, uSpacing, vSpacing;
  const float* depths;
  const float* stretches;
  int count;
};

/// Smooth samples of a wrapping texture. All are added first, and then read in the same order.
class SmoothSamples {
 public:
  static constexpr int kCapacity = 2 * kBandRows;

  struct Quad {
    HWY_INLINE void aim(const Mipmap& mipmap, Floats u, Floats v) {
      across = mipmap.x.wrapped(u);
      down = mipmap.y.wrapped(v);
      corners.set(mipmap.cornerOf(across, down));
    }
    [[nodiscard]] HWY_INLINE Spread mixed(const Bilinear& bilinear) const {
      return bilinear(corners, Weight::ofLowByte(across), Weight::ofLowByte(down));
    }

    Places corners;
    Words across;
    Words down;
  };

  /// What a pixel's samples have in common.
  struct Blend {
    Words share;
    bool needsCoarse;
  };

  explicit HWY_INLINE SmoothSamples(const Texture& texture, Floats firstFootprint)
      : texture_(texture),
        bilinear_(texture),
        level_(MipChoice(texture, firstFootprint).fine()),
        fine_(texture, level_),
        coarse_(texture, MipChoice(texture, firstFootprint).coarse(texture)) {}

  /// Chooses the mipmaps for the samples that are added next.
  HWY_INLINE Blend choose(Floats footprint) {
    const MipChoice choice(texture_, footprint);
    if (HWY_UNLIKELY(!hn::AllTrue(kInt, choice.fine() == level_))) {
      level_ = choice.fine();
      fine_ = Mipmap(texture_, level_);
      coarse_ = Mipmap(texture_, choice.coarse(texture_));
    }
    return {choice.share(), choice.needsCoarse()};
  }

  HWY_INLINE void add(int index, bool needsCoarse, Floats u, Floats v) {
    quads_[index][0].aim(fine_, u, v);
    if (needsCoarse) quads_[index][1].aim(coarse_, u, v);
  }

  [[nodiscard]] HWY_INLINE Spread read(int index, const Blend& blend) const {
    const Spread fine = quads_[index][0].mixed(bilinear_);
    if (!blend.needsCoarse) return fine;
    return mix(fine, quads_[index][1].mixed(bilinear_), Weight::ofLowByte(blend.share));
  }

 private:
  const Texture& texture_;
  Bilinear bilinear_;
  Ints level_;
  Mipmap fine_;
  Mipmap coarse_;
  Slots<std::array<Quad, 2>, kCapacity> quads_;
};

static HWY_INLINE void sampleNearest(const Texture& texture, const LevelStripe& stripe,
                                     PerRow<Words>& colors) {
  const NearestAxis x(texture.size().width);
  const NearestAxis y(texture.size().height);
  const SheetIndex index(texture, splat(texture.origins()[0]));
  PerRow<Places> places;
  for (int i = 0; i < stripe.count; ++i) places[i].set(index(x(stripe.u(i)), y(stripe.v(i))));
  const std::uint32_t* sheet = sheetOf(texture);
  for (int i = 0; i < stripe.count; ++i) fetch(sheet, places[i], colors[i]);
}

static HWY_NOINLINE void sampleSmooth(const Texture& texture, const LevelStripe& stripe,
                                      PerRow<Words>& colors) {
  SmoothSamples samples(texture, hn::Max(stripe.width(0), stripe.length(0)));
  PerRow<SmoothSamples::Blend> blends;
  const int count = stripe.count;
  for (int i = 0; i < count; ++i) {
    blends[i] = samples.choose(hn::Max(stripe.width(i), stripe.length(i)));
    samples.add(i, blends[i].needsCoarse, stripe.u(i), stripe.v(i));
  }
  for (int i = 0; i < count; ++i) colors[i] = joined(samples.read(i, blends[i]));
}

/// A pixel under the anisotropic or the crisp filter. Its length is `uAlong` and `vAlong`.
struct LongPixel {
  Floats u, v, uAlong, vAlong;
  Taps taps;
  SmoothSamples::Blend blend;
};

static HWY_INLINE void sharpen(LongPixel& pixel, const LevelStripe& stripe, int i, Size size) {
  const Sharpened across(pixel.u, size.width, stripe.depth(i) * stripe.uSpacing, pixel.uAlong);
  const Sharpened down(pixel.v, size.height, stripe.depth(i) * stripe.vSpacing, pixel.vAlong);
  pixel.u = across.at;
  pixel.v = down.at;
  pixel.uAlong *= across.smear;
  pixel.vAlong *= down.smear;
}

static HWY_NOINLINE void sampleAnisotropic(const Texture& texture, Filter filter,
                                           const LevelStripe& stripe, PerRow<Words>& colors) {
  PerRow<LongPixel> pixels;
  const int count = stripe.count;
  for (int i = 0; i < count; ++i) {
    LongPixel& pixel = pixels[i];
    pixel.u = stripe.u(i);
    pixel.v = stripe.v(i);
    pixel.uAlong = stripe.along(i, stripe.uPerDepth);
    pixel.vAlong = stripe.along(i, stripe.vPerDepth);
    pixel.taps = Taps(stripe.width(i), stripe.length(i));
    if (filter == Filter::Crisp) sharpen(pixel, stripe, i, texture.size());
  }

  SmoothSamples samples(texture, pixels[0].taps.footprint());
  for (int first = 0, end = 0; first < count; first = end) {
    int added = 0;
    for (; end < count && added + pixels[end].taps.count() <= SmoothSamples::kCapacity; ++end) {
      LongPixel& pixel = pixels[end];
      pixel.blend = samples.choose(pixel.taps.footprint());
      pixel.taps.forEach([&](Floats offset) HWY_ATTR {
        samples.add(added++, pixel.blend.needsCoarse, fractionOf(pixel.u + offset * pixel.uAlong),
                    fractionOf(pixel.v + offset * pixel.vAlong));
      });
    }
    for (int i = first, read = 0; i < end; ++i) {
      const LongPixel& pixel = pixels[i];
      Spread sum = pixel.taps.emptySum();
      for (int left = pixel.taps.count(); left > 0; --left)
        sum = plus(sum, samples.read(read++, pixel.blend));
      colors[i] = pixel.taps.meanOf(sum);
    }
  }
}

static HWY_INLINE void sample(const Texture& texture, Filter filter, const LevelStripe& stripe,
                              PerRow<Words>& colors) {
  if (filter == Filter::Nearest) return sampleNearest(texture, stripe, colors);
  if (filter == Filter::Smooth) return sampleSmooth(texture, stripe, colors);
  sampleAnisotropic(texture, filter, stripe, colors);
}

}  // namespace gridcast::internal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
