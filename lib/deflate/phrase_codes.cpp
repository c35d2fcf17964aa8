#include "deflate/phrase_codes.hpp"

#include <algorithm>

namespace gridcast::internal::deflate {
namespace {

// With codes no longer than these, a recalled pixel and its repeats go out in one step.
constexpr int kLongestMain = 12;
constexpr int kLongestDistance = 7;
static_assert(2 * (kLongestMain + kLongestDistance) + rangedDistance(kWindow).place.count +
                  rangedLength(kPixelBytes * Phrase::kMostPixels).place.count <=
              BitWriter::kMostAtOnce);

/// How far back a phrase's repeats come from, or 0 if it has none or cannot occur.
std::uint32_t distanceOfRepeats(Phrase phrase, const Scanlines& rows) {
  const std::size_t distance = phrase.kind() == Phrase::Kind::Above ? rows.stride() : kPixelBytes;
  return phrase.repeats() == 0 || distance > kWindow ? 0 : static_cast<std::uint32_t>(distance);
}

BySymbol<std::uint32_t> countSymbols(std::span<const Phrase> phrases, const Scanlines& rows) {
  // This many phrases tell enough. Any symbol may occur among the others, so each then needs a
  // code.
  constexpr std::size_t kSample = 2048;
  const std::size_t step = phrases.size() / kSample | 1;
  BySymbol<std::uint32_t> counts;
  if (step > 1) {
    counts.main.fill(1);
    counts.distance.fill(1);
  }
  counts.main[kEndOfBlock] = 1;

  constexpr std::uint32_t kWeight = 4;  // Against those that were never seen.
  std::array<std::uint32_t, Phrase::kShapes> shapes{};
  std::array<std::uint32_t, Phrase::kHeads> heads{};
  for (std::size_t i = 0; i < phrases.size(); i += step) {
    const Phrase phrase = phrases[i];
    shapes[phrase.shape()] += kWeight;
    if (phrase.isFresh()) {
      for (const std::uint8_t byte : rows.bytes().subspan(phrase.offset(), kPixelBytes))
        counts.main[byte] += kWeight;
    } else {
      heads[phrase.head()] += kWeight;
    }
  }

  counts.main[0] += heads[Phrase::kFilterByte];
  for (std::size_t symbol = 0; symbol < kDistanceSymbols; ++symbol) {
    counts.main[rangedLength(kPixelBytes).symbol] += heads[symbol];
    counts.distance[symbol] += heads[symbol];
  }
  for (std::uint32_t shape = 0; shape < Phrase::kShapes; ++shape) {
    const Phrase phrase = Phrase::ofShape(shape);
    if (const std::uint32_t distance = distanceOfRepeats(phrase, rows); distance > 0) {
      counts.main[rangedLength(kPixelBytes * phrase.repeats()).symbol] += shapes[shape];
      counts.distance[rangedDistance(distance).symbol] += shapes[shape];
    }
  }
  return counts;
}

BySymbol<std::uint8_t> lengthsFor(const BySymbol<std::uint32_t>& counts) {
  BySymbol<std::uint8_t> lengths;
  fitLengths(counts.main, kLongestMain, lengths.main);
  fitLengths(counts.distance, kLongestDistance, lengths.distance);
  return lengths;
}

}  // namespace

PhraseCodes::PhraseCodes(std::span<const Phrase> phrases, const Scanlines& rows, BitWriter& out)
    : block_(lengthsFor(countSymbols(phrases, rows)), out) {
  for (std::size_t symbol = 0; symbol < kDistanceSymbols; ++symbol) {
    const Bits match = block_.length(kPixelBytes).then(block_.distanceRange(symbol));
    headValues_[symbol] = match.value;
    placeShifts_[symbol] = match.count;
    headCounts_[symbol] = match.count + placeBitsOfDistance(symbol);
  }
  headValues_[Phrase::kFilterByte] = block_.literal(0).value;
  headCounts_[Phrase::kFilterByte] = block_.literal(0).count;

  for (std::uint32_t shape = 0; shape < Phrase::kShapes; ++shape) {
    const Phrase phrase = Phrase::ofShape(shape);
    if (const std::uint32_t distance = distanceOfRepeats(phrase, rows); distance > 0) {
      const Bits match =
          block_.length(kPixelBytes * phrase.repeats()).then(block_.distance(distance));
      repeatValues_[shape] = match.value;
      repeatCounts_[shape] = match.count;
    }
  }
}

}  // namespace gridcast::internal::deflate
