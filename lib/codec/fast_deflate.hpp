#pragma once

#include <cstdint>
#include <span>

#include "core/buffer.hpp"

namespace gridcast::internal {

/// ISA-L's deflate, with its working memory kept from call to call.
class FastDeflate {
 public:
  enum class Framing {
    Zlib,   ///< A whole zlib stream.
    Piece,  ///< Raw blocks that end on a byte, so that another piece can follow.
    LastPiece,
  };

  FastDeflate();

  /// Output of this size is always enough, for libdeflate too.
  static constexpr std::size_t bound(std::size_t size) { return size + size / 512 + 1024; }

  /// Returns the size written, or 0 if `out` is too small.
  std::size_t compress(std::span<std::uint8_t> in, std::span<std::uint8_t> out, Framing framing);

 private:
  Buffer stream_;
  Buffer tokens_;
};

}  // namespace gridcast::internal
