// Texture sampling on vectors, which gives exactly what reference_painter.cpp gives. Fetching
// texels costs more than all the arithmetic, so the samplers fetch as few as they can.
//
// A level sampler gives the colours `at` (u, v) for a pixel of some extent. An upright one is made
// for fixed u and footprint, and gives the colours `at` v in a row so far below the horizon,
// row after row.

// Highway includes this once for each target.
#if defined(GRIDCAST_SIMD_TEXELS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef GRIDCAST_SIMD_TEXELS_INL
#undef GRIDCAST_SIMD_TEXELS_INL
#else
#define GRIDCAST_SIMD_TEXELS_INL
#endif

#include <hwy/highway.h>

#include <array>

#include "engine/render/sampling.hpp"
#include "engine/render/simd_colors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace gridcast::internal::HWY_NAMESPACE {

/// How a texture lies on some columns of an upright surface.
struct Uprights {
  Floats u;
  Floats vPerRow;
  Floats footprint;
  Floats uPerColumn;
  Floats recession;
};

/// A pixel covers `width` by `length` texels. The rest are that length and that width in u and v.
struct Extent {
  Floats width;
  Floats length;
  Floats uAlong;
  Floats vAlong;
  Floats uAcross;
  Floats vAcross;
};

/// A gather stalls until its memory arrives. So this prefetches what the outermost lanes will need
/// a few rows on, if their indices keep changing by `step`.
HWY_INLINE void prefetchAhead(const std::uint32_t* texels, Ints index, Ints step) {
  const Ints ahead = index + hn::ShiftLeft<2>(step);
  // By address, since the place may lie outside the texture. That does a prefetch no harm.
  const auto start = reinterpret_cast<std::intptr_t>(texels);
  for (const std::intptr_t i : {hn::GetLane(ahead), hn::GetLane(hn::Reverse(kInt, ahead))})
    __builtin_prefetch(std::bit_cast<const void*>(start + i * std::intptr_t{sizeof *texels}));
}

/// A texture of one texel needs no fetching.
class FlatSampler {
 public:
  explicit FlatSampler(const Texture& texture) : color_(splat(texture.at(0, 0))) {}
  FlatSampler(const Texture& texture, Edge /*across*/, const Uprights& /*unused*/)
      : FlatSampler(texture) {}

  template <class... Where>
  [[nodiscard]] HWY_INLINE Words at(const Where&... /*unused*/) const {
    return color_;
  }

 private:
  Words color_;
};

/// Going down a magnified wall, each lane reads one row of texels for several pixels and then the
/// next. This keeps the `kRows` rows that each lane needs and one more, so it fetches only once for
/// each row of texels, even if the lanes move on at different pixels.
template <std::size_t kRows>
class TexelRowCache {
 public:
  explicit TexelRowCache(Floats texelsPerRow)
      : isUsed_(hn::AllTrue(kFloat, texelsPerRow < splat(0.75F))) {
    rows_.fill(hn::Zero(kWord));
  }

  /// The results of `fetch` for `row` and the rows after it.
  template <class Fetch>
  HWY_INLINE std::array<Words, kRows> at(Ints row, const Fetch& fetch) {
    std::array<Words, kRows> found{};
    if (!isUsed_) {
      for (std::size_t i = 0; i < kRows; ++i) found[i] = fetch(row + splat(static_cast<int>(i)));
      return found;
    }
    if (!isWithin(row, 1)) advanceTo(row, fetch);
    for (std::size_t i = 0; i < kRows; ++i) found[i] = choose(row == top_, rows_[i], rows_[i + 1]);
    return found;
  }

 private:
  [[nodiscard]] HWY_INLINE bool isWithin(Ints row, std::uint32_t steps) const {
    return hn::AllTrue(kWord, hn::BitCast(kWord, row - top_) < splat(steps + 1));
  }

  template <class Fetch>
  HWY_INLINE void advanceTo(Ints row, const Fetch& fetch) {
    if (isWithin(row, 2)) {
      const LaneMask stays = row == top_;
      for (std::size_t i = 0; i < kRows; ++i) rows_[i] = choose(stays, rows_[i], rows_[i + 1]);
      top_ = hn::IfThenElse(stays, top_, top_ + splat(1));
    } else {
      top_ = row;
      for (std::size_t i = 0; i < kRows; ++i) rows_[i] = fetch(top_ + splat(static_cast<int>(i)));
    }
    rows_[kRows] = fetch(top_ + splat(static_cast<int>(kRows)));
  }

  // Braces, because the constructor of an array is not compiled for the vector target.
  std::array<Words, kRows + 1> rows_{};
  Ints top_ = splat(-100);  ///< The first row that is kept. It begins far above any texture.
  bool isUsed_;
};

/// The texel that a coordinate from 0 to 1 falls in.
class NearestAxis {
 public:
  explicit NearestAxis(int size)
      : size_(splat(static_cast<float>(size))), last_(splat(static_cast<float>(size - 1))) {}
  HWY_INLINE Ints operator()(Floats at) const { return wholePartOf(hn::Min(at * size_, last_)); }

 private:
  Floats size_;
  Floats last_;
};

class NearestLevel {
 public:
  explicit NearestLevel(const Texture& texture)
      : x_(texture.size().width),
        y_(texture.size().height),
        width_(splat(texture.size().width)),
        texels_(wordsOf(texture.texels().data())) {}

  HWY_INLINE Words at(Floats u, Floats v, const Extent& /*extent*/) {
    const Ints index = y_(v) * width_ + x_(u);
    prefetchAhead(texels_, index, index - last_);
    last_ = index;
    return hn::GatherIndex(kWord, texels_, index);
  }

 private:
  NearestAxis x_;
  NearestAxis y_;
  Ints width_;
  Ints last_ = splat(0);
  const std::uint32_t* texels_;
};

class NearestUpright {
 public:
  NearestUpright(const Texture& texture, Edge /*across*/, const Uprights& columns)
      : x_(NearestAxis(texture.size().width)(columns.u)),
        y_(texture.size().height),
        cache_(columns.vPerRow * splat(static_cast<float>(texture.size().height))),
        size_(texture.size()),
        texels_(wordsOf(texture.texels().data())) {}

  HWY_INLINE Words at(Floats v, float /*belowHorizon*/) {
    return cache_.at(y_(v), [this](Ints y) HWY_ATTR {
      const Ints index = hn::Min(y, splat(size_.height - 1)) * splat(size_.width) + x_;
      prefetchAhead(texels_, index, splat(size_.width));
      return hn::GatherIndex(kWord, texels_, index);
    })[0];
  }

 private:
  Ints x_;
  NearestAxis y_;
  TexelRowCache<1> cache_;
  Size size_;
  const std::uint32_t* texels_;
};

/// The two mipmaps whose texels are just smaller and just larger than a footprint.
struct MipChoice {
  MipChoice(const Texture& texture, Floats footprint) {
    const int last = texture.levels() - 1;
    const Floats bounded =
        hn::Min(hn::Max(footprint, splat(1.0F)), splat(static_cast<float>(1 << last)));
    // A float's exponent is the level, and the top of its mantissa the weight of the next.
    const Ints bits = hn::BitCast(kInt, bounded);
    fine = hn::ShiftRight<23>(bits) - splat(127);
    coarse = hn::Min(fine + splat(1), splat(last));
    weight = hn::BitCast(kWord, hn::ShiftRight<15>(bits) & splat(255));
  }

  [[nodiscard]] HWY_INLINE bool needsCoarse() const {
    return !hn::AllTrue(kWord, weight == hn::Zero(kWord));
  }

  Ints fine;
  Ints coarse;
  Words weight;
};

/// A place between the centres of two texels. `second` is from 0 to the size, so that either of the
/// two may lie beyond the edge.
struct Between {
  Between(Floats at, Ints size) {
    // In 256ths of a texel. Centres lie at halves, so half a texel on, the whole part is the texel
    // after the point and the fraction is its weight.
    const Ints fixed =
        wholePartOf(at * hn::ConvertTo(kFloat, hn::ShiftLeft<8>(size))) + splat(kFullWeight / 2);
    second = hn::ShiftRight<8>(fixed);
    weight = hn::BitCast(kWord, fixed & splat(255));
  }

  Ints second;
  Words weight;
};

/// The same, with both texels brought onto the texture.
struct Neighbours {
  Neighbours(const Between& between, Ints size, Edge edge) : weight(between.weight) {
    const Ints last = size - splat(1);
    const bool wraps = edge == Edge::Wrap;
    first = hn::IfThenElse(between.second == splat(0), wraps ? last : splat(0),
                           between.second - splat(1));
    second = hn::IfThenElse(between.second == size, wraps ? splat(0) : last, between.second);
    areAdjacent = hn::AllTrue(kInt, first + splat(1) == second);
  }

  Ints first;
  Ints second;
  Weight weight;
  bool areAdjacent;
};

/// One mipmap of a texture in each lane.
struct Mipmap {
  Mipmap(const Texture& texture, Ints level)
      : offset(hn::GatherIndex(kInt, texture.levelOffsets().data(), level)),
        width(hn::Max(splat(texture.size().width) >> level, splat(1))),
        height(hn::Max(splat(texture.size().height) >> level, splat(1))),
        texels(wordsOf(texture.texels().data())) {}

  /// The mix of two neighbours in row `y`.
  [[nodiscard]] HWY_INLINE Spread along(Ints y, const Neighbours& x) const {
    const Ints row = offset + y * width;
#if HWY_TARGET != HWY_SCALAR
    if (HWY_LIKELY(x.areAdjacent)) {
      // Two texels come in one load: first for the even lanes, and then for the odd ones.
      constexpr hn::Repartition<std::uint64_t, decltype(kWord)> kPair;
      constexpr hn::RebindToSigned<decltype(kPair)> kOffset;
      const auto offsets = hn::BitCast(kPair, hn::ShiftLeft<2>(row + x.first));
      const auto* pairs = reinterpret_cast<const std::uint64_t*>(texels);
      const auto even = hn::GatherOffset(
          kPair, pairs, hn::BitCast(kOffset, offsets & hn::Set(kPair, 0xffffffff)));
      const auto odd =
          hn::GatherOffset(kPair, pairs, hn::BitCast(kOffset, hn::ShiftRight<32>(offsets)));
      return mix(
          spread(hn::OddEven(hn::BitCast(kWord, hn::ShiftLeft<32>(odd)), hn::BitCast(kWord, even))),
          spread(
              hn::OddEven(hn::BitCast(kWord, odd), hn::BitCast(kWord, hn::ShiftRight<32>(even)))),
          x.weight);
    }
#endif
    return mix(spread(hn::GatherIndex(kWord, texels, row + x.first)),
               spread(hn::GatherIndex(kWord, texels, row + x.second)), x.weight);
  }

  Ints offset;
  Ints width;
  Ints height;
  const std::uint32_t* texels;
};

class SmoothLevel {
 public:
  explicit SmoothLevel(const Texture& texture, Edges edges = {Edge::Wrap, Edge::Wrap})
      : texture_(texture), edges_(edges) {}

  HWY_INLINE Words at(Floats u, Floats v, const Extent& extent) {
    return at(u, v, hn::Max(extent.width, extent.length));
  }

  HWY_INLINE Words at(Floats u, Floats v, Floats footprint) {
    const MipChoice choice(texture_, footprint);
    if (!hn::AllTrue(kInt, choice.fine == level_)) {
      level_ = choice.fine;
      fine_ = Mipmap(texture_, choice.fine);
      coarse_ = Mipmap(texture_, choice.coarse);
    }
    const Spread fine = bilinear(fine_, u, v);
    return joined(choice.needsCoarse() ? mix(fine, bilinear(coarse_, u, v), Weight(choice.weight))
                                       : fine);
  }

 private:
  [[nodiscard]] HWY_INLINE Spread bilinear(const Mipmap& mipmap, Floats u, Floats v) const {
    const Neighbours x(Between(u, mipmap.width), mipmap.width, edges_.across);
    const Neighbours y(Between(v, mipmap.height), mipmap.height, edges_.down);
    return mix(mipmap.along(y.first, x), mipmap.along(y.second, x), y.weight);
  }

  const Texture& texture_;
  Edges edges_;
  Ints level_ = splat(-1);
  Mipmap fine_{texture_, splat(0)};
  Mipmap coarse_ = fine_;
};

class SmoothUpright {
 public:
  SmoothUpright(const Texture& texture, Edge across, const Uprights& columns)
      : choice_(texture, columns.footprint),
        needsCoarse_(choice_.needsCoarse()),
        fine_(Mipmap(texture, choice_.fine), across, columns),
        coarse_(Mipmap(texture, choice_.coarse), across, columns) {}

  HWY_INLINE Words at(Floats v, float /*belowHorizon*/) {
    const Spread fine = fine_.at(v);
    return joined(needsCoarse_ ? mix(fine, coarse_.at(v), Weight(choice_.weight)) : fine);
  }

 private:
  class Bilinear {
   public:
    Bilinear(const Mipmap& mipmap, Edge across, const Uprights& columns)
        : mipmap_(mipmap),
          x_(Between(columns.u, mipmap.width), mipmap.width, across),
          cache_(columns.vPerRow * hn::ConvertTo(kFloat, mipmap.height)) {}

    HWY_INLINE Spread at(Floats v) {
      const Between y(v, mipmap_.height);
      const auto [upper, lower] = cache_.at(y.second - splat(1), [this](Ints row) HWY_ATTR {
        row = hn::Min(hn::Max(row, splat(0)), mipmap_.height - splat(1));
        prefetchAhead(mipmap_.texels, mipmap_.offset + row * mipmap_.width + x_.first,
                      mipmap_.width);
        return joined(mipmap_.along(row, x_));
      });
      return mix(spread(upper), spread(lower), Weight(y.weight));
    }

   private:
    Mipmap mipmap_;
    Neighbours x_;
    TexelRowCache<2> cache_;
  };

  MipChoice choice_;
  bool needsCoarse_;
  Bilinear fine_;
  Bilinear coarse_;
};

}  // namespace gridcast::internal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
