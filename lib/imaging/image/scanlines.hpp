#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "base/core/raster.hpp"

namespace gridcast::internal {

/// Rows as PNG stores them: each is a filter byte and then `rowBytes` of samples.
struct Scanlines {
  std::uint8_t* first;
  std::size_t rowBytes;
  int count;

  [[nodiscard]] std::size_t stride() const { return rowBytes + 1; }
  [[nodiscard]] std::size_t size() const { return stride() * count; }
  [[nodiscard]] std::span<std::uint8_t> bytes() const { return {first, size()}; }
  [[nodiscard]] std::uint8_t* samples(int row) const { return first + row * stride() + 1; }
  [[nodiscard]] Scanlines part(Rows rows) const {
    return {first + rows.top * stride(), rowBytes, rows.count()};
  }
};

}  // namespace gridcast::internal
