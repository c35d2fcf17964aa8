// Colour arithmetic on vectors. Each function gives, lane by lane, exactly what its namesake in
// core/color.hpp gives. Fused multiply-adds and approximate reciprocals differ between targets, so
// none may appear in the SIMD painter.

// Highway includes this once for each target.
#if defined(GRIDCAST_SIMD_COLORS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef GRIDCAST_SIMD_COLORS_INL
#undef GRIDCAST_SIMD_COLORS_INL
#else
#define GRIDCAST_SIMD_COLORS_INL
#endif

#include <hwy/highway.h>

#include <array>
#include <bit>

#include "engine/render/band.hpp"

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
using LaneMask = decltype(hn::FirstN(kInt, 0));

HWY_INLINE Floats splat(float value) { return hn::Set(kFloat, value); }
HWY_INLINE Ints splat(std::int32_t value) { return hn::Set(kInt, value); }
HWY_INLINE Words splat(std::uint32_t value) { return hn::Set(kWord, value); }
HWY_INLINE Words splat(Color color) { return splat(std::bit_cast<std::uint32_t>(color)); }

HWY_INLINE Words choose(LaneMask mask, Words yes, Words no) {
  return hn::IfThenElse(hn::RebindMask(kWord, mask), yes, no);
}

HWY_INLINE Floats fractionOf(Floats value) { return value - hn::Floor(value); }

HWY_INLINE Floats clamped(Floats value, float least, float most) {
  return hn::Min(hn::Max(value, splat(least)), splat(most));
}

/// For values from 0 to below 2^31. On x86, Highway's conversion spends three more instructions on
/// those out of range.
HWY_INLINE Words wholePartOf(Floats value) {
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_SSSE3
  using Native [[gnu::vector_size(sizeof(Words))]] = std::int32_t;
  return {reinterpret_cast<decltype(Words::raw)>(__builtin_convertvector(value.raw, Native))};
#else
  return hn::BitCast(kWord, hn::ConvertTo(kInt, value));
#endif
}

HWY_INLINE const std::uint32_t* wordsOf(const Color* colors) {
  return reinterpret_cast<const std::uint32_t*>(colors);
}
HWY_INLINE std::uint32_t* wordsOf(Color* colors) {
  return reinterpret_cast<std::uint32_t*>(colors);
}

// Two channels at a time, 16 bits apart, leave room for a product in each.
HWY_INLINE Words evenChannels(Words colors) { return colors & splat(0x00ff00ffU); }
#if HWY_TARGET == HWY_SCALAR
HWY_INLINE Words oddChannels(Words colors) { return evenChannels(hn::ShiftRight<8>(colors)); }
#else
HWY_INLINE Words oddChannels(Words colors) {
  constexpr hn::Repartition<std::uint16_t, decltype(kWord)> kHalf;
  return hn::BitCast(kWord, hn::ShiftRight<8>(hn::BitCast(kHalf, colors)));
}
#endif

/// Colours in that form, which they keep from one `mix` to the next.
struct Spread {
  Words even;
  Words odd;
};
HWY_INLINE Spread spread(Words colors) { return {evenChannels(colors), oddChannels(colors)}; }
HWY_INLINE Words joined(const Spread& colors) { return colors.even | hn::ShiftLeft<8>(colors.odd); }

/// A weight from 0 to kFullWeight, made ready for `mix`.
class Weight {
 public:
#if HWY_TARGET == HWY_SCALAR
  static HWY_INLINE Weight of(Words weight) { return Weight(weight); }
  static HWY_INLINE Weight ofLowByte(Words bits) { return Weight(bits & splat(255U)); }

  [[nodiscard]] HWY_INLINE Words between(Words from, Words to) const {
    const Words rest = splat(std::uint32_t{kFullWeight}) - factor_;
    return oddChannels(from * rest + to * factor_ + splat(0x00800080U));
  }
#else
  static HWY_INLINE Weight of(Words weight) { return ofHalves(weight | hn::ShiftLeft<16>(weight)); }
  static HWY_INLINE Weight ofLowByte(Words bits) {
    alignas(16) static constexpr std::array<std::uint32_t, 4> kLowBytes{0x80008000, 0x80048004,
                                                                        0x80088008, 0x800c800c};
    return ofHalves(hn::TableLookupBytesOr0(bits, hn::LoadDup128(kWord, kLowBytes.data())));
  }

  // A mix is from + (to - from) * weight / 256, rounded, which is one fixed-point multiplication.
  // Both factors are negated, because 16 bits hold -1 but not 1.
  [[nodiscard]] HWY_INLINE Words between(Words from, Words to) const {
    const auto start = hn::BitCast(kHalf, from);
    const auto step =
        hn::MulFixedPoint15(start - hn::BitCast(kHalf, to), hn::BitCast(kHalf, factor_));
    return hn::BitCast(kWord, start + step);
  }
#endif

 private:
  explicit HWY_INLINE Weight(Words factor) : factor_(factor) {}

#if HWY_TARGET != HWY_SCALAR
  static constexpr hn::Repartition<std::int16_t, decltype(kWord)> kHalf{};

  static HWY_INLINE Weight ofHalves(Words twice) {
    return Weight(hn::BitCast(kWord, hn::BitCast(kHalf, twice) * hn::Set(kHalf, -128)));
  }
#endif

  Words factor_;
};

HWY_INLINE Spread mix(const Spread& from, const Spread& to, const Weight& weight) {
  return {weight.between(from.even, to.even), weight.between(from.odd, to.odd)};
}

HWY_INLINE Words mix(Words from, Words to, const Weight& weight) {
  return joined(mix(spread(from), spread(to), weight));
}

HWY_INLINE Words faded(Words colors, Words alpha) {
  // With t = x + 128, (t + t / 256) / 256 is x / 255 rounded, for every product of two bytes.
  const Words even = evenChannels(colors) * alpha + splat(0x00800080U);
  const Words odd = oddChannels(colors) * alpha + splat(0x00800080U);
  return oddChannels(even + oddChannels(even)) | ((odd + oddChannels(odd)) & splat(0xff00ff00U));
}

HWY_INLINE Words alphaOf(Words colors) { return hn::ShiftRight<24>(colors); }

HWY_INLINE Words over(Words front, Words back) {
  return front + faded(back, splat(255U) - alphaOf(front));
}

}  // namespace gridcast::internal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
