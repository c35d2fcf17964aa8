#pragma once

#include <array>

#include "base/simd/target.hpp"
#include "imaging/image/image.hpp"

namespace gridcast::internal {

/// The red, green, blue and alpha of a row, each as bytes of its own. The first and the last pixel
/// are repeated once beyond the ends.
using ChannelRow = std::array<const std::uint8_t*, 4>;

/// Splits the rows of a picture into channels as they are asked for, so that a vector can compare
/// many pixels with their neighbours. 16-bit samples give their high byte.
class ChannelRows {
 public:
  ChannelRows(const Image& image, Simd simd);

  /// A row beyond the picture is the nearest one in it. Three consecutive rows can be held at once.
  ChannelRow at(int y);

 private:
  static constexpr int kHeld = 3;

  const Image& image_;
  Simd simd_;
  std::size_t pitch_;
  Buffer memory_;
  std::array<int, kHeld> held_{-1, -1, -1};
};

}  // namespace gridcast::internal
