#include "imaging/compare/channel_rows.hpp"

#include <algorithm>

#include "base/simd/dispatch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "imaging/compare/channel_rows.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace gridcast::internal::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

/// The channels go `pitch` bytes apart. A picture without alpha leaves that channel as it is.
void splitRow(const Image& image, int y, std::uint8_t* out, std::size_t pitch) {
  const hn::ScalableTag<std::uint8_t> tag;
  const std::uint8_t* row = image.row(y);
  const std::size_t width = image.size().width;
  const PixelFormat format = image.format();
  if (format == PixelFormat::Rgba16) {
    for (std::size_t i = 0; i < 4 * width; ++i) out[i % 4 * pitch + i / 4] = row[2 * i + 1];
    return;
  }
  for (std::size_t x = 0; x < width; x += hn::Lanes(tag)) {
    hn::Vec<decltype(tag)> red;
    hn::Vec<decltype(tag)> green;
    hn::Vec<decltype(tag)> blue;
    if (format == PixelFormat::Rgb8) {
      hn::LoadInterleaved3(tag, row + 3 * x, red, green, blue);
    } else {
      hn::Vec<decltype(tag)> alpha;
      hn::LoadInterleaved4(tag, row + 4 * x, red, green, blue, alpha);
      hn::Store(alpha, tag, out + 3 * pitch + x);
    }
    hn::Store(red, tag, out + x);
    hn::Store(green, tag, out + pitch + x);
    hn::Store(blue, tag, out + 2 * pitch + x);
  }
}

}  // namespace
}  // namespace gridcast::internal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gridcast::internal {
namespace {

constexpr std::size_t kWidestVector = 64;

}  // namespace

ChannelRows::ChannelRows(const Image& image, Simd simd)
    : image_(image),
      simd_(simd),
      pitch_((image.size().width / kWidestVector + 2) * kWidestVector),
      memory_(pitch_ * kHeld * ChannelRow().size()) {
  std::fill_n(memory_.data(), memory_.size(), 255);
}

ChannelRow ChannelRows::at(int y) {
  const auto [width, height] = image_.size();
  y = std::clamp(y, 0, height - 1);
  ChannelRow row{};
  std::uint8_t* const first = memory_.data() + y % kHeld * row.size() * pitch_ + kWidestVector;
  if (std::exchange(held_[y % kHeld], y) != y)
    GRIDCAST_DISPATCH(splitRow, simd_)(image_, y, first, pitch_);
  for (std::size_t i = 0; i < row.size(); ++i) {
    std::uint8_t* const channel = first + i * pitch_;
    channel[-1] = channel[0];
    channel[width] = channel[width - 1];
    row[i] = channel;
  }
  return row;
}

}  // namespace gridcast::internal
#endif
