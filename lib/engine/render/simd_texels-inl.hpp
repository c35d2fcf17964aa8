// Finding, fetching and mixing texels on vectors, exactly as reference_painter.cpp does.
//
// The samplers work out the places of many texels before they fetch any, so that no load waits for
// arithmetic. They fetch with plain loads, which are quicker than gathers on most processors.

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
#include "engine/render/simd_stripe-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace gridcast::internal::HWY_NAMESPACE {

/// An index into a texture's sheet for each lane.
class Places {
 public:
  HWY_INLINE void set(Words indices) { hn::Store(indices, kWord, indices_.data()); }
  HWY_INLINE std::uint32_t operator[](int lane) const { return indices_[lane]; }

 private:
  alignas(sizeof(Words)) std::array<std::uint32_t, kLanes> indices_;
};

HWY_INLINE const std::uint32_t* sheetOf(const Texture& texture) {
  return wordsOf(texture.sheet().values().data());
}

HWY_INLINE void fetch(const std::uint32_t* HWY_RESTRICT sheet, const Places& places,
                      Words& texels) {
  auto* HWY_RESTRICT lanes = reinterpret_cast<std::uint32_t*>(&texels);
  for (int lane = 0; lane < kLanes; ++lane) lanes[lane] = sheet[places[lane]];
}

/// The texel that a coordinate from 0 to 1 falls in.
class NearestAxis {
 public:
  explicit HWY_INLINE NearestAxis(int size)
      : size_(splat(static_cast<float>(size))), last_(splat(static_cast<float>(size - 1))) {}
  HWY_INLINE Words operator()(Floats at) const { return wholePartOf(hn::Min(at * size_, last_)); }

 private:
  Floats size_;
  Floats last_;
};

/// Turns a column and a row, counted from `origin`, into a place.
class SheetIndex {
 public:
  HWY_INLINE SheetIndex(const Texture& texture, Ints origin)
      : stride_(splat(static_cast<std::uint32_t>(texture.sheet().width()))),
        origin_(hn::BitCast(kWord, origin)) {}
  HWY_INLINE Words operator()(Words x, Words y) const { return origin_ + x + y * stride_; }

 private:
  Words stride_;
  Words origin_;
};

/// One side of a mipmap in each lane.
///
/// A position on it is in 256ths of a texel. It is taken half a texel on, since
/// centres lie at halves. The low byte is then the weight of the texel that the other bits name,
/// against the one before it.
class MipAxis {
 public:
  HWY_INLINE MipAxis(int fullSize, Ints level)
      : steps_(
            hn::ConvertTo(kFloat, hn::ShiftLeft<8>(hn::Max(splat(fullSize) >> level, splat(1))))) {}

  [[nodiscard]] HWY_INLINE Floats size() const { return steps_ * splat(1.0F / kFullWeight); }

  [[nodiscard]] HWY_INLINE Words wrapped(Floats at) const {
    return wholePartOf(at * steps_) + splat(std::uint32_t{kFullWeight / 2});
  }

  /// Kept between the outermost centres, where the border has no weight.
  [[nodiscard]] HWY_INLINE Words clamped(Floats at) const {
    const Words whole = splat(std::uint32_t{kFullWeight});
    return hn::Min(hn::Max(wrapped(at), whole), wholePartOf(steps_));
  }

 private:
  Floats steps_;
};

/// One mipmap of a texture in each lane.
class Mipmap {
 public:
  HWY_INLINE Mipmap(const Texture& texture, Ints level)
      : x(texture.size().width, level),
        y(texture.size().height, level),
        index_(texture, hn::GatherIndex(kInt, texture.origins().data(), level) -
                            splat(texture.sheet().width() + 1)) {}

  /// The place of the upper left of the four texels around a position.
  [[nodiscard]] HWY_INLINE Words cornerOf(Words across, Words down) const {
    return index_(hn::ShiftRight<8>(across), hn::ShiftRight<8>(down));
  }

  MipAxis x;
  MipAxis y;

 private:
  SheetIndex index_;
};

/// The two mipmaps whose texels are just smaller and just larger than a footprint.
class MipChoice {
 public:
  // A float's exponent is the level, and the top of its mantissa the weight of the next.
  HWY_INLINE MipChoice(const Texture& texture, Floats footprint)
      : bits_(hn::BitCast(
            kWord, clamped(footprint, 1, static_cast<float>(1 << (texture.levels() - 1))))) {}

  [[nodiscard]] HWY_INLINE Ints fine() const {
    return hn::BitCast(kInt, hn::ShiftRight<23>(bits_)) - splat(127);
  }
  [[nodiscard]] HWY_INLINE Ints coarse(const Texture& texture) const {
    return hn::Min(fine() + splat(1), splat(texture.levels() - 1));
  }

  /// Its low byte is the weight of the coarse one.
  [[nodiscard]] HWY_INLINE Words share() const { return hn::ShiftRight<15>(bits_); }
  [[nodiscard]] HWY_INLINE bool needsCoarse() const {
    return !hn::AllTrue(kWord, (share() & splat(255U)) == hn::Zero(kWord));
  }

 private:
  Words bits_;
};

#if HWY_TARGET == HWY_SCALAR
/// The mix of the texel at each place with the one to its right.
HWY_INLINE Spread mixedPairs(const std::uint32_t* sheet, const Places& places,
                             const Weight& weight) {
  return mix(spread(splat(sheet[places[0]])), spread(splat(sheet[places[0] + 1])), weight);
}
#else
/// Each four lanes get four texels in a row: from the place of `lane`, of `lane + 4` and so on.
template <class Tag>
HWY_INLINE hn::Vec<Tag> runsAt(Tag tag, const std::uint32_t* sheet, const Places& places,
                               int lane) {
  constexpr int kCount = hn::MaxLanes(Tag());
  if constexpr (kCount == 4) {
    return hn::LoadU(tag, sheet + places[lane]);
  } else {
    constexpr hn::Half<Tag> kHalf;
    return hn::Combine(tag, runsAt(kHalf, sheet, places, lane + kCount / 2),
                       runsAt(kHalf, sheet, places, lane));
  }
}

/// The mix of the texel at each place with the one to its right.
HWY_INLINE Spread mixedPairs(const std::uint32_t* sheet, const Places& places,
                             const Weight& weight) {
  constexpr hn::Repartition<std::uint64_t, decltype(kWord)> kPair;
  const auto first = hn::BitCast(kPair, hn::InterleaveLower(kWord, runsAt(kWord, sheet, places, 0),
                                                            runsAt(kWord, sheet, places, 1)));
  const auto second = hn::BitCast(kPair, hn::InterleaveLower(kWord, runsAt(kWord, sheet, places, 2),
                                                             runsAt(kWord, sheet, places, 3)));
  return mix(spread(hn::BitCast(kWord, hn::InterleaveLower(kPair, first, second))),
             spread(hn::BitCast(kWord, hn::InterleaveUpper(kPair, first, second))), weight);
}
#endif

/// Mixes the four texels around a position.
class Bilinear {
 public:
  explicit HWY_INLINE Bilinear(const Texture& texture)
      : upper_(sheetOf(texture)), lower_(upper_ + texture.sheet().width()) {}

  HWY_INLINE Spread operator()(const Places& corners, const Weight& across,
                               const Weight& down) const {
    return mix(mixedPairs(upper_, corners, across), mixedPairs(lower_, corners, across), down);
  }

 private:
  const std::uint32_t* upper_;
  const std::uint32_t* lower_;
};

}  // namespace gridcast::internal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
