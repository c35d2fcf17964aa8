#include "imaging/deflate/phrase_codes.hpp"

#include <algorithm>

namespace gridcast::internal::deflate {
namespace {

// With codes no longer than these, a recalled pixel and its repeats go out in one step.
constexpr int kLongestMain = 12;
constexpr int kLongestDistance = 7;
static_assert(std::size_t{2} * (kLongestMain + kLongestDistance) +
                  rangedDistance(kWindow).place.count +
                  rangedLength(kPixelBytes * Phrase::kMostPixels).place.count <=
              BitWriter::kMostAtOnce);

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
  std::array<std::uint32_t, Phrase::kMostPixels + 1> repeats{};
  std::array<std::uint32_t, Phrase::kHeads> heads{};
  for (std::size_t i = 0; i < phrases.size(); i += step) {
    const Phrase phrase = phrases[i];
    repeats[phrase.repeats()] += kWeight;
    heads[phrase.head()] += kWeight;
    if (phrase.head() != Phrase::kFresh) continue;
    for (const std::uint8_t byte : rows.bytes().subspan(phrase.detail(), kPixelBytes))
      counts.main[byte] += kWeight;
  }

  counts.main[0] += heads[Phrase::kFilterByte];
  for (std::uint32_t head = 0; head < Phrase::kHeads; ++head) {
    if (!Phrase::isDistance(head)) continue;
    counts.main[rangedLength(kPixelBytes).symbol] += heads[head];
    counts.distance[head] += heads[head];
  }
  std::uint32_t matches = 0;
  for (std::uint32_t pixels = 1; pixels < repeats.size(); ++pixels) {
    counts.main[rangedLength(kPixelBytes * pixels).symbol] += repeats[pixels];
    matches += repeats[pixels];
  }
  counts.distance[rangedDistance(kPixelBytes).symbol] += matches - heads[Phrase::kAbove];
  if (rows.stride() <= kWindow)
    counts.distance[rangedDistance(rows.stride()).symbol] += heads[Phrase::kAbove];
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
  std::array<std::uint64_t, Phrase::kHeads> headValues{};
  std::array<std::uint8_t, Phrase::kHeads> headCounts{};
  std::array<std::uint8_t, Phrase::kHeads> placeShifts{};
  for (std::uint32_t head = 0; head < Phrase::kHeads; ++head) {
    if (!Phrase::isDistance(head)) continue;
    const Bits match = block_.length(kPixelBytes).then(block_.distanceRange(head));
    headValues[head] = match.value - (startOfDistanceRange(head) << match.count);
    headCounts[head] = static_cast<std::uint8_t>(match.count + placeBitsOfDistance(head));
    placeShifts[head] = static_cast<std::uint8_t>(match.count);
  }
  headValues[Phrase::kFilterByte] = block_.literal(0).value;
  headCounts[Phrase::kFilterByte] = static_cast<std::uint8_t>(block_.literal(0).count);

  const Bits left = block_.distance(kPixelBytes);
  const Bits above = rows.stride() <= kWindow ? block_.distance(rows.stride()) : Bits{};
  const auto set = [this](Phrase phrase, Bits bits) {
    values_[phrase.shape()] = bits.value;
    counts_[phrase.shape()] = static_cast<std::uint8_t>(bits.count);
  };
  Bits afterFirst;
  for (std::uint32_t pixels = 1; pixels <= Phrase::kMostPixels; ++pixels) {
    const std::size_t first = Phrase::of(0, pixels).shape();
    std::copy(placeShifts.begin(), placeShifts.end(), &placeShifts_[first]);
    for (std::size_t head = 0; head < Phrase::kHeads; ++head)
      values_[first + head] = headValues[head] + (afterFirst.value << headCounts[head]);
    for (std::size_t head = 0; head < Phrase::kHeads; ++head)
      counts_[first + head] = static_cast<std::uint8_t>(headCounts[head] + afterFirst.count);
    set(Phrase::of(Phrase::kFresh, pixels), afterFirst.then({0, kTooMany}));
    const Bits length = block_.length(kPixelBytes * pixels);
    set(Phrase::of(Phrase::kAbove, pixels), length.then(above));
    afterFirst = length.then(left);
    set(Phrase::of(Phrase::kLeft, pixels), afterFirst);
  }
}

}  // namespace gridcast::internal::deflate
