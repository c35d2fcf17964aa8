#pragma once

#include <cstddef>
#include <cstdint>

#include "core/raster.hpp"

namespace gridcast::internal {

/// The SIMD painter works on groups of this many columns, whatever its vectors' width.
constexpr int kGroupWidth = 16;

constexpr int kBandRows = 32;

/// Up to kBandRows rows of pixels that stay in cache. Rows are aligned, and padded to whole groups.
struct Band {
  Rows rows;
  Color* pixels = nullptr;
  std::ptrdiff_t stride = 0;

  [[nodiscard]] Color* row(int y) const { return pixels + (y - rows.top) * stride; }
};

/// Sums down each column for supersampling, with two 16-bit channels in each word.
struct ChannelSums {
  std::uint32_t* redBlue = nullptr;
  std::uint32_t* green = nullptr;
};

}  // namespace gridcast::internal
