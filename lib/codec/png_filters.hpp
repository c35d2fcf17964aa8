#pragma once

#include <cstddef>
#include <cstdint>

#include "simd/target.hpp"

namespace gridcast::internal::png {

enum class RowFilter : std::uint8_t { None, Sub, Up, Average, Paeth };

/// Rows as PNG stores them: each is a filter byte and then `rowBytes` of samples.
struct Scanlines {
  std::uint8_t* first;
  std::size_t rowBytes;
  int count;

  [[nodiscard]] std::size_t stride() const { return rowBytes + 1; }
  [[nodiscard]] std::size_t bytes() const { return stride() * count; }
  [[nodiscard]] std::uint8_t* samples(int row) const { return first + row * stride() + 1; }
};

/// Filters RGB rows in place, each as suits what it shows. The first refers to no row above it.
void filterRows(const Scanlines& rows, Simd simd);

/// Undoes the filters of 3- or 4-byte pixels, and packs the rows at `out`. That may be the same
/// memory, if it begins at least kUnfilterLead bytes before them. False on an unknown filter.
[[nodiscard]] bool unfilterRows(const Scanlines& rows, int pixelBytes, std::uint8_t* out,
                                Simd simd);
constexpr std::size_t kUnfilterLead = 64;

}  // namespace gridcast::internal::png
