#pragma once

#include <cstdint>
#include <span>

#include "base/simd/target.hpp"

namespace gridcast::internal::deflate {

/// Writes filtered rows as one block of Huffman codes, in which the only matches are runs of zeros.
/// Returns its end.
std::uint8_t* writeResiduals(std::span<const std::uint8_t> bytes, std::uint8_t* out, Simd simd);

}  // namespace gridcast::internal::deflate
