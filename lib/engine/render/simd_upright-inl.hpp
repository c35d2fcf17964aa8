// Samples the texture of a wall, a sprite or the sky, exactly as reference_painter.cpp does.

// Highway includes this once for each target.
#if defined(GRIDCAST_SIMD_UPRIGHT_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef GRIDCAST_SIMD_UPRIGHT_INL
#undef GRIDCAST_SIMD_UPRIGHT_INL
#else
#define GRIDCAST_SIMD_UPRIGHT_INL
#endif

#include <hwy/highway.h>

#include <array>

#include "engine/render/band_rows.hpp"
#include "engine/render/simd_taps-inl.hpp"
#include "engine/render/simd_texels-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace gridcast::internal::HWY_NAMESPACE {

/// How a texture lies on the rows of an upright stripe.
struct UprightStripe {
  HWY_INLINE UprightStripe(const Stripe& stripe, const UprightLanes& group, const BandRows& shared)
      : u(stripe.loadCovered(group.u)),
        vAtHorizon(stripe.loadCovered(group.vAtHorizon)),
        vPerRow(stripe.loadCovered(group.vPerRow)),
        vAtTop(stripe.loadCovered(group.vAtTop)),
        belowHorizon(shared.belowHorizon(stripe.rows())),
        count(stripe.count()) {}

  [[nodiscard]] HWY_INLINE Floats fromHorizon(int i) const {
    return splat(belowHorizon[i]) * vPerRow;
  }
  [[nodiscard]] HWY_INLINE Floats v(int i) const {
    return fractionOf(hn::Min(hn::Max(vAtHorizon + fromHorizon(i), vAtTop), splat(kLastV)));
  }

  /// Whether each row of texels covers so many rows of pixels that a TexelRowCache saves time.
  [[nodiscard]] HWY_INLINE bool magnifies(Floats textureHeight) const {
    return hn::AllTrue(kFloat, vPerRow * textureHeight < splat(0.3F));
  }

  Floats u, vAtHorizon, vPerRow, vAtTop;
  const float* belowHorizon;
  int count;
};

/// How much of the texture its pixels cover.
struct Footprints {
  HWY_INLINE Footprints(const Stripe& stripe, const FootprintLanes& group)
      : texels(stripe.loadCovered(group.footprint)),
        uPerColumn(stripe.loadCovered(group.uPerColumn)),
        recession(stripe.loadCovered(group.recession)) {}

  Floats texels, uPerColumn, recession;
};

/// Going down a magnified wall, each lane reads one row of texels for several pixels and then the
/// next. This keeps the `kRows` rows that each lane needs and one more, so it fetches only once for
/// each row of texels, even if the lanes move on at different pixels.
template <std::size_t kRows>
class TexelRowCache {
 public:
  explicit HWY_INLINE TexelRowCache(Words firstRow) : top_(firstRow + splat(1U)) {
    rows_.fill(hn::Zero(kWord));
  }

  /// The results of `fetch` for `row` and the rows after it.
  template <class Fetch>
  HWY_INLINE std::array<Words, kRows> at(Words row, const Fetch& fetch) {
    if (!isWithin(row, 1)) advanceTo(row, fetch);
    std::array<Words, kRows> found{};
    for (std::size_t i = 0; i < kRows; ++i)
      found[i] = hn::IfThenElse(row == top_, rows_[i], rows_[i + 1]);
    return found;
  }

 private:
  [[nodiscard]] HWY_INLINE bool isWithin(Words row, std::uint32_t steps) const {
    return hn::AllTrue(kWord, hn::Min(row - top_, splat(steps)) == row - top_);
  }

  template <class Fetch>
  HWY_INLINE void advanceTo(Words row, const Fetch& fetch) {
    if (isWithin(row, 2)) {
      const auto stays = row == top_;
      for (std::size_t i = 0; i < kRows; ++i)
        rows_[i] = hn::IfThenElse(stays, rows_[i], rows_[i + 1]);
      top_ = hn::IfThenElse(stays, top_, top_ + splat(1U));
    } else {
      top_ = row;
      for (std::uint32_t i = 0; i < kRows; ++i) rows_[i] = fetch(top_ + splat(i));
    }
    rows_[kRows] = fetch(top_ + splat(std::uint32_t{kRows}));
  }

  // Braces, because the constructor of an array is not compiled for the vector target.
  std::array<Words, kRows + 1> rows_{};
  Words top_;  ///< The first row that is kept. It begins past the first one needed.
};

static HWY_INLINE void sampleNearest(const Texture& texture, const UprightStripe& stripe,
                                     PerRow<Words>& colors) {
  const Words x = NearestAxis(texture.size().width)(stripe.u);
  const NearestAxis y(texture.size().height);
  const SheetIndex index(texture, splat(texture.origins()[0]));
  const std::uint32_t* sheet = sheetOf(texture);
  if (stripe.magnifies(splat(static_cast<float>(texture.size().height)))) {
    const Words lastRow = y(splat(1.0F));
    const auto fetchRow = [&](Words row) HWY_ATTR {
      return hn::GatherIndex(kWord, sheet, hn::BitCast(kInt, index(x, hn::Min(row, lastRow))));
    };
    TexelRowCache<1> cache(y(stripe.v(0)));
    for (int i = 0; i < stripe.count; ++i) colors[i] = cache.at(y(stripe.v(i)), fetchRow)[0];
    return;
  }
  PerRow<Places> places;
  for (int i = 0; i < stripe.count; ++i) places[i].set(index(x, y(stripe.v(i))));
  for (int i = 0; i < stripe.count; ++i) colors[i] = fetch(sheet, places[i]);
}

/// For lanes that each have their own sheet, laid out as that of `texture`.
static HWY_INLINE void sampleMixed(const Texture& texture,
                                   const std::array<const std::uint32_t*, kLanes>& sheets,
                                   const UprightStripe& stripe, PerRow<Words>& colors) {
  const Words x = NearestAxis(texture.size().width)(stripe.u);
  const NearestAxis y(texture.size().height);
  const SheetIndex index(texture, splat(texture.origins()[0]));
  PerRow<Places> places;
  for (int i = 0; i < stripe.count; ++i) places[i].set(index(x, y(stripe.v(i))));
  for (int i = 0; i < stripe.count; ++i) {
    const auto texelOf = [&](int lane) HWY_ATTR { return sheets[lane][places[i][lane]]; };
    colors[i] = fetched(texelOf);
  }
}

/// Bilinear samples of one mipmap at the same v in each row, for any u.
class MipColumns {
 public:
  HWY_INLINE MipColumns(const Texture& texture, Ints level, Edge across,
                        const UprightStripe& stripe, const PerRow<Floats>& v, int count)
      : texture_(texture),
        mipmap_(texture, level),
        across_(across),
        count_(count),
        isMagnified_(stripe.magnifies(mipmap_.y.size())) {
    for (int i = 0; i < count_; ++i) down_[i] = mipmap_.y.clamped(v[i]);
  }

  HWY_NOINLINE void sample(Floats u, PerRow<Spread>& colors) const {
    const Words across = across_ == Edge::Wrap ? mipmap_.x.wrapped(u) : mipmap_.x.clamped(u);
    if (isMagnified_) return sampleMagnified(across, colors);
    const int count = count_;
    PerRow<Places> corners;
    for (int i = 0; i < count; ++i) corners[i].set(mipmap_.cornerOf(across, down_[i]));
    const Bilinear bilinear(texture_);
    const Weight weight = Weight::ofLowByte(across);
    for (int i = 0; i < count; ++i)
      colors[i] = bilinear(corners[i], weight, Weight::ofLowByte(down_[i]));
  }

 private:
  HWY_INLINE void sampleMagnified(Words across, PerRow<Spread>& colors) const {
    const Weight weight = Weight::ofLowByte(across);
    const Words last = mipmap_.y.clamped(splat(1.0F));
    const std::uint32_t* sheet = sheetOf(texture_);
    const auto fetchRow = [&](Words row) HWY_ATTR {
      Places places;
      places.set(mipmap_.cornerOf(across, hn::Min(hn::ShiftLeft<8>(row), last)));
      return joined(mixedPairs(sheet, places, weight));
    };
    TexelRowCache<2> cache(hn::ShiftRight<8>(down_[0]));
    for (int i = 0, count = count_; i < count; ++i) {
      const auto [upper, lower] = cache.at(hn::ShiftRight<8>(down_[i]), fetchRow);
      colors[i] = mix(spread(upper), spread(lower), Weight::ofLowByte(down_[i]));
    }
  }

  PerRow<Words> down_;
  const Texture& texture_;
  Mipmap mipmap_;
  Edge across_;
  int count_;
  bool isMagnified_;
};

/// The taps of an upright pixel lie side by side, so each is a column of smooth samples.
static HWY_NOINLINE void sampleFiltered(const Texture& texture, Filter filter, Edge across,
                                        const UprightStripe& stripe, const Footprints& sizes,
                                        PerRow<Words>& colors) {
  const auto [width, height] = texture.size();
  const int count = stripe.count;
  PerRow<Floats> v;
  for (int i = 0; i < count; ++i) v[i] = stripe.v(i);
  Floats u = stripe.u;
  if (filter == Filter::Crisp) {
    // The taps' spread stays whole: where there are several, a pixel covers more than a texel.
    u = Sharpened(u, width, sizes.uPerColumn, splat(0.0F)).at;
    for (int i = 0; i < count; ++i)
      v[i] = Sharpened(v[i], height, stripe.fromHorizon(i) * sizes.recession, stripe.vPerRow).at;
  }

  const Taps taps(sizes.texels, sizes.uPerColumn * splat(static_cast<float>(width)));
  const MipChoice choice(texture, taps.footprint());
  const bool needsCoarse = choice.needsCoarse();
  const MipColumns fine(texture, choice.fine(), across, stripe, v, count);
  const MipColumns coarse(texture, choice.coarse(texture), across, stripe, v,
                          needsCoarse ? count : 0);

  PerRow<Spread> tap;
  const auto sampleTap = [&](Floats at) HWY_ATTR {
    fine.sample(at, tap);
    if (!needsCoarse) return;
    PerRow<Spread> blurred;
    coarse.sample(at, blurred);
    const Weight share = Weight::ofLowByte(choice.share());
    for (int i = 0; i < count; ++i) tap[i] = mix(tap[i], blurred[i], share);
  };
  if (taps.count() == 1) {
    sampleTap(u);
    for (int i = 0; i < count; ++i) colors[i] = joined(tap[i]);
    return;
  }
  PerRow<Spread> sums;
  for (int i = 0; i < count; ++i) sums[i] = taps.emptySum();
  taps.forEach([&](Floats offset) HWY_ATTR {
    const Floats at = u + offset * sizes.uPerColumn;
    sampleTap(across == Edge::Wrap ? fractionOf(at) : clamped(at, 0, 1));
    for (int i = 0; i < count; ++i) sums[i] = plus(sums[i], tap[i]);
  });
  for (int i = 0; i < count; ++i) colors[i] = taps.meanOf(sums[i]);
}

}  // namespace gridcast::internal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
