#pragma once

#include <span>

#include "gridcast/gridcast.hpp"
#include "imaging/compare/limits.hpp"
#include "imaging/image/image.hpp"

// From the types of the public header, with a check of each value, and back.
namespace gridcast::internal {

Image imageFrom(Size size, int channels, std::span<const std::uint8_t> samples);
inline Image imageFrom(const v1::Image& image) {
  return imageFrom({image.width, image.height}, image.channels, image.samples);
}

/// `format` is Rgb8 or Rgba8.
v1::Image publicImageOf(const Bitmap& bitmap, PixelFormat format);

/// A limit that has its default value is not set.
CompareLimits limitsFrom(const v1::Limits& given);

}  // namespace gridcast::internal
