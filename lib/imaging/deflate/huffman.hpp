#pragma once

#include <cstdint>
#include <span>

#include "imaging/deflate/bit_writer.hpp"

namespace gridcast::internal::deflate {

constexpr std::size_t kMostSymbols = 286;

/// Sets the lengths of a complete prefix code in which frequent symbols are short and none is
/// longer than `longest`. A symbol that never occurs gets 0, unless the code needs it to be whole.
void fitLengths(std::span<const std::uint32_t> counts, int longest,
                std::span<std::uint8_t> lengths);

/// The codes that deflate derives from their lengths: they count up, by length and then by symbol.
void assignCodes(std::span<const std::uint8_t> lengths, std::span<Bits> codes);

/// Deflate fills bytes from the lowest bit, but sends a code from its highest.
constexpr std::uint32_t reversed(std::uint32_t code, int length) {
  code = (code & 0x5555) << 1 | (code >> 1 & 0x5555);
  code = (code & 0x3333) << 2 | (code >> 2 & 0x3333);
  code = (code & 0x0f0f) << 4 | (code >> 4 & 0x0f0f);
  code = (code & 0x00ff) << 8 | code >> 8;
  return code >> (16 - length);
}

}  // namespace gridcast::internal::deflate
