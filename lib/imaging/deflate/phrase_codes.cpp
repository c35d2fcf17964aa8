#include "imaging/deflate/phrase_codes.hpp"

namespace gridcast::internal::deflate {
namespace {

// With codes no longer than these, a recalled pixel and its repeats go out in one step.
constexpr int kLongestMain = 12;
constexpr int kLongestDistance = 7;
static_assert(std::size_t{2} * (kLongestMain + kLongestDistance) +
                  rangedDistance(kWindow).place.count +
                  rangedLength(kPixelBytes * Phrase::kMostPixels).place.count <=
              BitWriter::kMostAtOnce);

/// How far back a phrase's repeats come from, or 0 if it has none or cannot occur.
std::uint32_t distanceOfRepeats(Phrase phrase, const Scanlines& rows) {
  const std::size_t distance = phrase.kind() == Phrase::Kind::Above ? rows.stride() : kPixelBytes;
  return phrase.repeats() == 0 || distance > kWindow ? 0 : static_cast<std::uint32_t>(distance);
}

BySymbol<std::uint32_t> countSymbols(std::span<const Phrase> phrases, const Scanlines& rows) {
  // Only about this many phrases are counted. Any symbol may occur among the others, so each then
  // needs a code.
  constexpr std::size_t kSample = 1024;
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
    if (shapes[shape] == 0) continue;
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

  std::array<Bits, Phrase::kMostPixels + 1> lengths;
  for (std::uint32_t pixels = 1; pixels < lengths.size(); ++pixels)
    lengths[pixels] = block_.length(kPixelBytes * pixels);
  for (std::uint32_t first = 0; first < Phrase::kShapes; first += Phrase::kMostPixels) {
    const std::uint32_t last = first + Phrase::kMostPixels - 1;
    const std::uint32_t bytesBack = distanceOfRepeats(Phrase::ofShape(last), rows);
    if (bytesBack == 0) continue;
    const Bits distance = block_.distance(bytesBack);
    for (std::uint32_t shape = first; shape <= last; ++shape) {
      const std::uint32_t repeats = Phrase::ofShape(shape).repeats();
      const Bits match = repeats == 0 ? Bits{} : lengths[repeats].then(distance);
      repeatValues_[shape] = match.value;
      repeatCounts_[shape] = match.count;
    }
  }
}

}  // namespace gridcast::internal::deflate
