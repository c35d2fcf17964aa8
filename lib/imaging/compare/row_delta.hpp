#pragma once

#include <cstdint>
#include <span>

#include "base/simd/target.hpp"
#include "imaging/image/image.hpp"

namespace gridcast::internal {

struct RowDelta {
  std::uint64_t squares = 0;  ///< The sum over all samples of the squared difference.
  int largest = 0;
  int overLimit = 0;  ///< How many pixels were marked.
};

/// Marks, with 1 or 0, each pixel in which some sample differs by more than `limit`. All is in the
/// format's own units. Two fully transparent pixels do not differ.
RowDelta measureRow(PixelFormat format, const std::uint8_t* a, const std::uint8_t* b, int width,
                    int limit, std::uint8_t* marks, Simd simd);

/// How many of some marks, which lie in one row, are 1.
int countMarks(std::span<const std::uint8_t> marks);

/// Draws a row as pale grey RGB, and its marked pixels red. The format has 8-bit samples.
void drawMarkedRow(PixelFormat format, const std::uint8_t* row, const std::uint8_t* marks,
                   int width, std::uint8_t* rgb, Simd simd);

}  // namespace gridcast::internal
