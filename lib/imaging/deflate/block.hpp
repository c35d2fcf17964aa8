#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <span>

#include "imaging/deflate/huffman.hpp"

// The alphabets and block framing of RFC 1951. No block written here is the last of its stream, and
// each ends on a byte, so blocks that were made on different threads can simply be joined.
namespace gridcast::internal::deflate {

constexpr std::uint32_t kWindow = 32768;
constexpr std::size_t kEndOfBlock = 256;
constexpr std::size_t kDistanceSymbols = 30;

/// An empty block that ends a stream.
constexpr std::array<char, 2> kLastBlock{3, 0};

/// A length or distance is sent as the symbol of its range, and then its place in that range.
struct Ranged {
  std::size_t symbol;
  Bits place;
};

/// For 3 to 257 bytes. From the ninth on, ranges double in size after every four.
constexpr Ranged rangedLength(std::uint32_t bytes) {
  const std::uint32_t offset = bytes - 3;
  const std::uint32_t placeBits = std::bit_width(offset >> 3);
  return {kEndOfBlock + 1 + std::size_t{4} * placeBits + (offset >> placeBits),
          {offset % (1U << placeBits), placeBits}};
}

/// For 1 to kWindow bytes. From the fifth on, ranges double in size after every two.
constexpr Ranged rangedDistance(std::uint32_t bytes) {
  const std::uint32_t offset = bytes - 1;
  const std::uint32_t placeBits = std::bit_width(offset >> 2);
  return {std::size_t{2} * placeBits + (offset >> placeBits),
          {offset % (1U << placeBits), placeBits}};
}

constexpr std::uint64_t placeBitsOfDistance(std::size_t symbol) {
  return symbol < 2 ? 0 : symbol / 2 - 1;
}

/// The shortest distance with a symbol, less one.
constexpr std::uint64_t startOfDistanceRange(std::size_t symbol) {
  return symbol < 2 ? symbol : (2 + symbol % 2) << placeBitsOfDistance(symbol);
}

/// One value for each symbol of a block's two alphabets.
template <class T>
struct BySymbol {
  std::array<T, kMostSymbols> main{};  ///< The 256 bytes, the end of the block, and lengths.
  std::array<T, kDistanceSymbols> distance{};
};

class BlockCodes {
 public:
  /// Writes the header of a block whose codes have these lengths.
  BlockCodes(const BySymbol<std::uint8_t>& lengths, BitWriter& out);

  [[nodiscard]] Bits literal(std::uint8_t byte) const { return codes_.main[byte]; }
  [[nodiscard]] Bits distanceRange(std::size_t symbol) const { return codes_.distance[symbol]; }
  [[nodiscard]] Bits length(std::uint32_t bytes) const;
  [[nodiscard]] Bits distance(std::uint32_t bytes) const;

  /// Ends the block, and returns the end of its bytes.
  [[nodiscard]] std::uint8_t* finish(BitWriter out) const;

 private:
  BySymbol<Bits> codes_;
};

/// Writes `bytes` as they are, and returns the end.
std::uint8_t* writeStored(std::span<const std::uint8_t> bytes, std::uint8_t* out);
std::size_t storedSize(std::size_t bytes);

}  // namespace gridcast::internal::deflate
