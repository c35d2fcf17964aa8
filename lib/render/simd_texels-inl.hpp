// Colour arithmetic and texture sampling on vectors. Each function gives, lane by lane, exactly
// what its namesake in core/color.hpp or reference_painter.cpp gives. Fused multiply-adds and
// approximate reciprocals differ between targets, so none may appear here.

// Highway includes this once for each target.
#if defined(GRIDCAST_SIMD_TEXELS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef GRIDCAST_SIMD_TEXELS_INL
#undef GRIDCAST_SIMD_TEXELS_INL
#else
#define GRIDCAST_SIMD_TEXELS_INL
#endif

#include <hwy/highway.h>

#include <bit>

#include "render/band.hpp"
#include "render/sampling.hpp"

HWY_BEFORE_NAMESPACE();
namespace gridcast::internal::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::CappedTag<float, kGroupWidth> kFloat;
constexpr hn::CappedTag<std::int32_t, kGroupWidth> kInt;
constexpr hn::CappedTag<std::uint32_t, kGroupWidth> kWord;
constexpr int kLanes = static_cast<int>(hn::MaxLanes(kInt));

using Floats = decltype(hn::Zero(kFloat));
using Ints = decltype(hn::Zero(kInt));
using Words = decltype(hn::Zero(kWord));  ///< Colours, or weights to apply to them.

HWY_INLINE Floats splat(float value) { return hn::Set(kFloat, value); }
HWY_INLINE Ints splat(std::int32_t value) { return hn::Set(kInt, value); }
HWY_INLINE Words splat(std::uint32_t value) { return hn::Set(kWord, value); }
HWY_INLINE Words splat(Color color) { return splat(std::bit_cast<std::uint32_t>(color)); }

HWY_INLINE Floats fractionOf(Floats value) { return value - hn::Floor(value); }

// Two channels at a time, 16 bits apart, leave room for a product in each.
HWY_INLINE Words evenChannels(Words colors) { return colors & splat(0x00ff00ffU); }
HWY_INLINE Words oddChannels(Words colors) { return evenChannels(hn::ShiftRight<8>(colors)); }

/// Divides those products by 256 and puts all four channels back into one word.
HWY_INLINE Words joinHighBytes(Words even, Words odd) {
  return oddChannels(even) | (odd & splat(0xff00ff00U));
}

HWY_INLINE Words mix(Words from, Words to, Words weight) {
  const Words rest = splat(std::uint32_t{kFullWeight}) - weight;
  const Words half = splat(0x00800080U);
  return joinHighBytes(evenChannels(from) * rest + evenChannels(to) * weight + half,
                       oddChannels(from) * rest + oddChannels(to) * weight + half);
}

HWY_INLINE Words faded(Words colors, Words alpha) {
  // With t = x + 128, (t + t / 256) / 256 is x / 255 rounded, for every product of two bytes.
  const Words even = evenChannels(colors) * alpha + splat(0x00800080U);
  const Words odd = oddChannels(colors) * alpha + splat(0x00800080U);
  return joinHighBytes(even + oddChannels(even), odd + oddChannels(odd));
}

HWY_INLINE Words alphaOf(Words colors) { return hn::ShiftRight<24>(colors); }

HWY_INLINE Words over(Words front, Words back) {
  return front + faded(back, splat(255U) - alphaOf(front));
}

HWY_INLINE const std::uint32_t* wordsOf(const Color* colors) {
  return reinterpret_cast<const std::uint32_t*>(colors);
}
HWY_INLINE std::uint32_t* wordsOf(Color* colors) {
  return reinterpret_cast<std::uint32_t*>(colors);
}

// A sampler is told the footprint with `focus`, and then gives the colours `at` (u, v).

/// A texture of one texel needs no gather.
class FlatSampler {
 public:
  FlatSampler(const Texture& texture, Edges /*edges*/) : color_(splat(texture.at(0, 0))) {}
  static HWY_INLINE void focus(Floats /*footprint*/) {}
  [[nodiscard]] HWY_INLINE Words at(Floats /*u*/, Floats /*v*/) const { return color_; }

 private:
  Words color_;
};

class NearestSampler {
 public:
  NearestSampler(const Texture& texture, Edges /*edges*/)
      : width_(splat(texture.size().width)),
        height_(splat(texture.size().height)),
        texels_(wordsOf(texture.texels().data())) {}

  static HWY_INLINE void focus(Floats /*footprint*/) {}
  [[nodiscard]] HWY_INLINE Words at(Floats u, Floats v) const {
    return hn::GatherIndex(kWord, texels_, index(v, height_) * width_ + index(u, width_));
  }

 private:
  static HWY_INLINE Ints index(Floats at, Ints size) {
    const Floats scaled = at * hn::ConvertTo(kFloat, size);
    return hn::ConvertTo(kInt, hn::Min(scaled, hn::ConvertTo(kFloat, size - splat(1))));
  }

  Ints width_;
  Ints height_;
  const std::uint32_t* texels_;
};

class SmoothSampler {
 public:
  SmoothSampler(const Texture& texture, Edges edges)
      : fine_{splat(0), splat(1), splat(1)},
        coarse_(fine_),
        weight_(splat(0U)),
        texture_(texture),
        edges_(edges) {}

  HWY_INLINE void focus(Floats footprint) {
    const int last = texture_.levels() - 1;
    const Floats bounded =
        hn::Min(hn::Max(footprint, splat(1.0F)), splat(static_cast<float>(1 << last)));
    // A float's exponent is the level, and the top of its mantissa the weight of the next.
    const Ints bits = hn::BitCast(kInt, bounded);
    const Ints level = hn::ShiftRight<23>(bits) - splat(127);
    weight_ = hn::BitCast(kWord, hn::ShiftRight<15>(bits) & splat(255));
    needsCoarse_ = !hn::AllTrue(kWord, weight_ == hn::Zero(kWord));
    fine_ = mipmap(level);
    if (needsCoarse_) coarse_ = mipmap(hn::Min(level + splat(1), splat(last)));
  }

  [[nodiscard]] HWY_INLINE Words at(Floats u, Floats v) const {
    const Words fine = bilinear(fine_, u, v);
    return needsCoarse_ ? mix(fine, bilinear(coarse_, u, v), weight_) : fine;
  }

 private:
  struct Mipmap {
    Ints offset;
    Ints width;
    Ints height;
  };
  struct Neighbours {
    Ints first;
    Ints second;
    Words weight;
  };

  [[nodiscard]] HWY_INLINE Mipmap mipmap(Ints level) const {
    return {hn::GatherIndex(kInt, texture_.levelOffsets().data(), level),
            hn::Max(splat(texture_.size().width) >> level, splat(1)),
            hn::Max(splat(texture_.size().height) >> level, splat(1))};
  }

  static HWY_INLINE Neighbours neighbours(Floats at, Ints size, Edge edge) {
    const Floats scaled = at * hn::ConvertTo(kFloat, hn::ShiftLeft<8>(size));
    // In 256ths of a texel. Centres lie at halves, so half a texel on, the whole part is the texel
    // after the point and the fraction is its weight.
    const Ints fixed = hn::ConvertTo(kInt, scaled) + splat(kFullWeight / 2);
    const Ints second = hn::ShiftRight<8>(fixed);
    const Ints last = size - splat(1);
    const bool wraps = edge == Edge::Wrap;
    return {hn::IfThenElse(second == splat(0), wraps ? last : splat(0), second - splat(1)),
            hn::IfThenElse(second == size, wraps ? splat(0) : last, second),
            hn::BitCast(kWord, fixed & splat(255))};
  }

  [[nodiscard]] HWY_INLINE Words along(Ints row, const Neighbours& x) const {
    const std::uint32_t* texels = wordsOf(texture_.texels().data());
    return mix(hn::GatherIndex(kWord, texels, row + x.first),
               hn::GatherIndex(kWord, texels, row + x.second), x.weight);
  }

  [[nodiscard]] HWY_INLINE Words bilinear(const Mipmap& level, Floats u, Floats v) const {
    const Neighbours x = neighbours(u, level.width, edges_.across);
    const Neighbours y = neighbours(v, level.height, edges_.down);
    return mix(along(level.offset + y.first * level.width, x),
               along(level.offset + y.second * level.width, x), y.weight);
  }

  Mipmap fine_;
  Mipmap coarse_;
  Words weight_;
  const Texture& texture_;
  Edges edges_;
  bool needsCoarse_ = false;
};

}  // namespace gridcast::internal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
