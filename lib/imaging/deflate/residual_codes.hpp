#pragma once

#include <span>

#include "imaging/deflate/block.hpp"

namespace gridcast::internal::deflate {

/// Codes for what a PNG filter leaves, of a form that byte shuffles can look up. The 32 bytes
/// nearest to zero each have a code of up to 8 bits. The others share one prefix of ones, which is
/// followed by 8 bits of the byte plus kNear.
class ResidualCodes {
 public:
  static constexpr std::uint8_t kNear = 16;
  static constexpr int kLongestNear = 8;
  static constexpr int kLongestPrefix = 6;

  /// Bytes are taken in chunks of this many. One that is all zeros is sent as a run.
  static constexpr std::uint32_t kChunk = 64;

  /// Writes the header of a block whose codes are fitted to a sample of `bytes`.
  ResidualCodes(std::span<const std::uint8_t> bytes, BitWriter& out);

  [[nodiscard]] const BlockCodes& block() const { return block_; }
  [[nodiscard]] int prefixBits() const { return static_cast<int>(block_.literal(kNear).count) - 8; }
  [[nodiscard]] Bits zeroChunk() const {
    return block_.literal(0).then(block_.length(kChunk - 1)).then(block_.distance(1));
  }

  /// Roughly how many bits such a block would take for `bytes`.
  static std::size_t estimateBits(std::span<const std::uint8_t> bytes);

 private:
  BlockCodes block_;
};

}  // namespace gridcast::internal::deflate
