#include "imaging/deflate/residual_codes.hpp"

#include <algorithm>
#include <array>
#include <numeric>

namespace gridcast::internal::deflate {
namespace {

constexpr std::size_t kNear = ResidualCodes::kNear;
constexpr std::size_t kChunk = ResidualCodes::kChunk;

// The classes that compete for short codes: each near byte plus kNear, and then these.
constexpr std::size_t kFar = 2 * kNear;
constexpr std::size_t kZeroRun = kFar + 1;
using ClassCounts = std::array<std::uint32_t, kZeroRun + 1>;
using ClassLengths = std::array<std::uint8_t, kZeroRun + 1>;

/// Counts the classes in about `chunks` chunks, spread evenly.
ClassCounts countClasses(std::span<const std::uint8_t> bytes, std::size_t chunks) {
  static constexpr std::array<std::uint8_t, kChunk> kZeros{};
  const std::size_t step = kChunk * (bytes.size() / kChunk / chunks | 1);
  ClassCounts counts{};
  // Several tallies in turn, since a count cannot be raised again until it has been stored.
  std::array<std::array<std::uint32_t, 256>, 4> tallies{};
  for (std::size_t start = 0; start < bytes.size(); start += step) {
    const auto chunk = bytes.subspan(start, std::min(kChunk, bytes.size() - start));
    if (std::equal(chunk.begin(), chunk.end(), kZeros.begin(), kZeros.end())) {
      ++counts[kZeroRun];
      ++counts[kNear];
      continue;
    }
    for (std::size_t i = 0; i < chunk.size(); ++i) ++tallies[i % tallies.size()][chunk[i]];
  }
  for (const auto& tally : tallies) {
    for (std::size_t byte = 0; byte < tally.size(); ++byte)
      counts[std::min((byte + kNear) % tally.size(), kFar)] += tally[byte];
  }
  return counts;
}

ClassLengths fitClasses(ClassCounts counts) {
  for (std::uint32_t& count : counts) ++count;
  const std::uint32_t total = std::accumulate(counts.begin(), counts.end(), 0U);
  counts[kFar] = std::max(counts[kFar], total >> ResidualCodes::kLongestPrefix);
  ClassLengths lengths{};
  for (;; counts[kFar] += counts[kFar] / 2 + 1) {
    fitLengths(counts, ResidualCodes::kLongestNear, lengths);
    if (lengths[kFar] <= ResidualCodes::kLongestPrefix) return lengths;
  }
}

BySymbol<std::uint8_t> lengthsFor(std::span<const std::uint8_t> bytes) {
  constexpr std::size_t kSampledChunks = 96;
  const ClassLengths classes = fitClasses(countClasses(bytes, kSampledChunks));
  BySymbol<std::uint8_t> lengths;
  for (std::size_t byte = 0; byte < 256; ++byte) {
    const std::size_t shifted = (byte + kNear) % 256;
    lengths.main[byte] = shifted < kFar ? classes[shifted] : classes[kFar] + 8;
  }
  // The far bytes fill seven eighths of their prefix, and the end of the block takes the rest.
  // Being the longest, their codes come last: all ones, and then 32 to 255.
  lengths.main[kEndOfBlock] = classes[kFar] + 3;
  lengths.main[rangedLength(kChunk - 1).symbol] = classes[kZeroRun];
  lengths.distance = {1, 1};
  return lengths;
}

}  // namespace

ResidualCodes::ResidualCodes(std::span<const std::uint8_t> bytes, BitWriter& out)
    : block_(lengthsFor(bytes), out) {}

std::size_t ResidualCodes::estimateBits(std::span<const std::uint8_t> bytes) {
  constexpr std::size_t kSampledChunks = 24;
  const ClassCounts counts = countClasses(bytes, kSampledChunks);
  const ClassLengths lengths = fitClasses(counts);
  const std::size_t afterCodes = std::size_t{8} * counts[kFar] + std::size_t{4} * counts[kZeroRun];
  const std::size_t bits =
      std::inner_product(counts.begin(), counts.end(), lengths.begin(), afterCodes);
  const std::size_t sampled =
      std::accumulate(counts.begin(), counts.end(), (kChunk - 2) * counts[kZeroRun]);
  return bits * bytes.size() / sampled;
}

}  // namespace gridcast::internal::deflate
