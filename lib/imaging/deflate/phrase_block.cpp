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

HWY_INLINE Bits bitsOfMatch(Phrase phrase, const PhraseCodes& codes) {
  return codes.head(phrase).then(codes.repeats(phrase));
}

HWY_INLINE void putPhrase(Phrase phrase, const std::uint8_t* rows, const PhraseCodes& codes,
                          BitWriter& out) {
  if (phrase.isFresh()) {
    out.put(codes.pixel(rows + phrase.offset()));
    out.put(codes.repeats(phrase));
  } else {
    out.put(bitsOfMatch(phrase, codes));
  }
}

BitWriter putPhrases(std::span<const Phrase> phrases, const std::uint8_t* rows,
                     const PhraseCodes& codes, BitWriter out) {
  for (std::size_t i = 0; i + 1 < phrases.size(); i += 2) {
    const Phrase first = phrases[i];
    const Phrase second = phrases[i + 1];
    if (HWY_LIKELY(!first.isFresh() && !second.isFresh())) {
      const Bits both = bitsOfMatch(first, codes).then(bitsOfMatch(second, codes));
      if (HWY_LIKELY(both.count <= BitWriter::kMostAtOnce)) {
        out.put(both);
        continue;
      }
    }
    putPhrase(first, rows, codes, out);
    putPhrase(second, rows, codes, out);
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
  constexpr std::array<std::size_t, 4> kBits{7, 18, 15, 30};
  std::size_t bits = 0;
  for (const Phrase phrase : phrases) bits += kBits[static_cast<std::size_t>(phrase.kind())];
  return bits;
}

}  // namespace gridcast::internal::deflate
#endif
