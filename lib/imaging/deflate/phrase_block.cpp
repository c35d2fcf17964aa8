#include "imaging/deflate/phrase_block.hpp"

#include <array>

#include "base/simd/dispatch.hpp"

// There are no vectors here, but the newer targets have shifts that make the loop far quicker.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "imaging/deflate/phrase_block.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "imaging/deflate/phrase_codes.hpp"

HWY_BEFORE_NAMESPACE();
namespace gridcast::internal::deflate::HWY_NAMESPACE {
namespace {

HWY_INLINE void putPhrase(Phrase phrase, const std::uint8_t* rows, const PhraseCodes& codes,
                          BitWriter& out) {
  if (phrase.head() == Phrase::kFresh) {
    out.put(codes.pixel(rows + phrase.detail()));
    out.put(codes.repeatsOfFresh(phrase));
  } else {
    out.put(codes.whole(phrase));
  }
}

BitWriter putPhrases(std::span<const Phrase> phrases, const std::uint8_t* rows,
                     const PhraseCodes& codes, BitWriter start) {
  BitWriter out = start;
  const Phrase* const end = phrases.data() + phrases.size() / 2 * 2;
  for (const Phrase* pair = phrases.data(); pair != end; pair += 2) {
    const Bits first = codes.whole(pair[0]);
    const Bits second = codes.whole(pair[1]);
    if (HWY_LIKELY(first.count + second.count <= BitWriter::kMostAtOnce)) {
      out.put(first.then(second));
    } else {
      putPhrase(pair[0], rows, codes, out);
      putPhrase(pair[1], rows, codes, out);
    }
  }
  if (phrases.size() % 2 == 1) putPhrase(phrases.back(), rows, codes, out);
  return out;
}

}  // namespace
}  // namespace gridcast::internal::deflate::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gridcast::internal::deflate {

std::uint8_t* writePhrases(std::span<const Phrase> phrases, const Scanlines& rows,
                           std::uint8_t* out, Simd simd) {
  BitWriter writer(out);
  const PhraseCodes codes(phrases, rows, writer);
  return codes.block().finish(
      GRIDCAST_DISPATCH(putPhrases, simd)(phrases, rows.first, codes, writer));
}

std::size_t estimateBits(std::span<const Phrase> phrases) {
  // What each kind takes on average in the benchmark's scenes, with the repeats that follow it.
  static constexpr auto kBits = [] {
    std::array<std::uint8_t, Phrase::kHeads> bits{};
    bits.fill(15);
    bits[Phrase::kLeft] = 7;
    bits[Phrase::kAbove] = 18;
    bits[Phrase::kFresh] = 30;
    return bits;
  }();
  std::size_t bits = 0;
  for (const Phrase phrase : phrases) bits += kBits[phrase.head()];
  return bits;
}

}  // namespace gridcast::internal::deflate
#endif
