#include "imaging/deflate/huffman.hpp"

#include <algorithm>
#include <array>
#include <cassert>
#include <numeric>

namespace gridcast::internal::deflate {
namespace {

/// A symbol's count above its number, so that ties are sorted the same way everywhere.
using Leaf = std::uint64_t;
constexpr Leaf leafOf(std::uint32_t count, std::size_t symbol) {
  return Leaf{count} << 16 | symbol;
}
constexpr std::uint64_t countOf(Leaf leaf) { return leaf >> 16; }
constexpr std::size_t symbolOf(Leaf leaf) { return leaf & 0xffff; }

/// Huffman's tree over sorted leaves, none of which weighs less than `least`. Joined nodes arise in
/// order of weight, so the lightest is always at the front of one of two queues. Returns the depth.
int growTree(std::span<const Leaf> leaves, std::uint64_t least, std::span<std::uint8_t> lengths) {
  std::array<std::uint64_t, 2 * kMostSymbols> weights;
  std::array<std::uint16_t, 2 * kMostSymbols> parents;
  const std::size_t count = leaves.size();
  const std::size_t root = 2 * count - 2;
  for (std::size_t i = 0; i < count; ++i) weights[i] = std::max(countOf(leaves[i]), least);
  std::size_t leaf = 0;
  std::size_t joined = count;
  for (std::size_t node = count; node <= root; ++node) {
    weights[node] = 0;
    for (int child = 0; child < 2; ++child) {
      const bool leafIsLighter =
          leaf < count && (joined == node || weights[leaf] <= weights[joined]);
      const std::size_t lightest = leafIsLighter ? leaf++ : joined++;
      weights[node] += weights[lightest];
      parents[lightest] = static_cast<std::uint16_t>(node);
    }
  }
  std::array<std::uint8_t, 2 * kMostSymbols> depths{};
  for (std::size_t node = root; node-- > 0;) depths[node] = depths[parents[node]] + 1;
  for (std::size_t i = 0; i < count; ++i) lengths[symbolOf(leaves[i])] = depths[i];
  return depths[0];  // No leaf is deeper than the lightest.
}

}  // namespace

void fitLengths(std::span<const std::uint32_t> counts, int longest,
                std::span<std::uint8_t> lengths) {
  assert(counts.size() >= 2 && counts.size() <= std::min(kMostSymbols, std::size_t{1} << longest));
  std::array<Leaf, kMostSymbols + 1> leaves;
  std::size_t used = 0;
  const auto gather = [&](auto isWanted) {
    for (std::size_t symbol = 0; symbol < counts.size(); ++symbol) {
      leaves[used] = leafOf(counts[symbol], symbol);
      used += isWanted(counts[symbol]) ? 1 : 0;
    }
    return leaves.begin() + static_cast<std::ptrdiff_t>(used);
  };
  // Most symbols count 1, and those are in order already.
  auto* const endOfOnes = gather([](std::uint32_t count) { return count == 1; });
  std::sort(endOfOnes, gather([](std::uint32_t count) { return count > 1; }));
  for (std::size_t symbol = 0; used < 2; ++symbol) {
    if (counts[symbol] == 0) leaves[used++] = leafOf(0, symbol);
  }
  std::fill(lengths.begin(), lengths.end(), 0);

  // Raising the counts of rare symbols makes the tree shallower, at little cost.
  const std::uint64_t total = std::accumulate(counts.begin(), counts.end(), std::uint64_t{0});
  std::uint64_t least = (total >> longest) + 1;
  while (growTree({leaves.data(), used}, least, lengths) > longest) least += least / 2 + 1;
}

void assignCodes(std::span<const std::uint8_t> lengths, std::span<Bits> codes) {
  constexpr std::size_t kLongest = 15;
  std::array<std::uint32_t, kLongest + 1> counts{};
  for (const std::uint8_t length : lengths) ++counts[length];
  std::array<std::uint32_t, kLongest + 1> next{};
  for (std::size_t length = 2; length < next.size(); ++length)
    next[length] = 2 * (next[length - 1] + counts[length - 1]);
  for (std::size_t symbol = 0; symbol < lengths.size(); ++symbol) {
    const std::uint8_t length = lengths[symbol];
    codes[symbol] = {reversed(next[length]++, length), length};
  }
}

}  // namespace gridcast::internal::deflate
