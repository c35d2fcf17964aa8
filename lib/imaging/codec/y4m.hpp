#pragma once

#include <cstdint>
#include <string>

#include "base/simd/target.hpp"
#include "imaging/image/image.hpp"

// YUV4MPEG2 with full-range BT.601 and no chroma subsampling, so that any size will do.
namespace gridcast::internal {

struct FrameRate {
  std::int64_t frames;
  std::int64_t seconds;
};

/// The simplest fraction that is `fps` to nine digits: 29.97 is 2997/100.
FrameRate frameRateOf(double fps);

std::string y4mHeader(Size size, double fps);

/// Replaces the content of `out` with one frame of an RGB image.
void encodeY4mFrame(const Image& image, Simd simd, std::string& out);

}  // namespace gridcast::internal
