#pragma once

#include <cstdint>

#include "base/simd/target.hpp"
#include "imaging/image/scanlines.hpp"

namespace gridcast::internal::png {

enum class RowFilter : std::uint8_t { None, Sub, Up, Average, Paeth };

// These filter RGB rows in place. The first refers to no row above it.

/// For a general deflate, which looks for repeats: each row gets Up or Sub, as suits what it shows.
void filterForMatches(const Scanlines& rows, Simd simd);

/// For Huffman codes alone: Paeth leaves the smallest numbers.
void filterByPaeth(const Scanlines& rows, Simd simd);

}  // namespace gridcast::internal::png
