#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "base/core/raster.hpp"

namespace gridcast::internal {

/// The SIMD painter works on groups of this many columns, whatever its vectors' width.
constexpr int kGroupWidth = 16;

/// A value for each column of a group.
template <class T>
using Lanes = std::array<T, kGroupWidth>;

/// A frame is cast in sections of this many columns, and painted in bands of this many rows. Where
/// the two cross, the pixels fit in the innermost cache.
constexpr int kSectionWidth = 8 * kGroupWidth;
constexpr int kBandRows = 32;

constexpr int sectionsIn(int width) { return (width + kSectionWidth - 1) / kSectionWidth; }

/// The columns from `left` up to, but not including, `right`.
struct Columns {
  int left = 0;
  int right = 0;
};

/// Up to kBandRows rows of some columns. Rows are aligned, and padded to whole groups.
struct Band {
  Rows rows;
  Columns columns;
  Color* pixels = nullptr;
  std::ptrdiff_t stride = 0;

  [[nodiscard]] Color* at(int x, int y) const {
    return pixels + (y - rows.top) * stride + (x - columns.left);
  }
};

/// Sums down each column for supersampling, with two 16-bit channels in each word.
struct ChannelSums {
  std::uint32_t* redBlue = nullptr;
  std::uint32_t* green = nullptr;
};

}  // namespace gridcast::internal
