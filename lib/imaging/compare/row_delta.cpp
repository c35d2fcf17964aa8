#include "imaging/compare/row_delta.hpp"

#include <algorithm>
#include <type_traits>

#include "base/simd/dispatch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "imaging/compare/row_delta.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

// Plain loops without branches, which the compiler vectorises for each target.
HWY_BEFORE_NAMESPACE();
namespace gridcast::internal::HWY_NAMESPACE {
namespace {

template <class Sample, std::size_t kChannels>
RowDelta measureAs(const std::uint8_t* first, const std::uint8_t* second, std::size_t width,
                   int limit, std::uint8_t* HWY_RESTRICT marks) {
  const auto* a = reinterpret_cast<const Sample*>(first);
  const auto* b = reinterpret_cast<const Sample*>(second);
  // 32 bits just hold the squares of the widest row of 8-bit samples.
  using Sum = std::conditional_t<sizeof(Sample) == 1, std::uint32_t, std::uint64_t>;
  Sum squares = 0;
  Sample largest = 0;
  int overLimit = 0;
  for (std::size_t x = 0; x < width; ++x) {
    const std::size_t alpha = kChannels * x + kChannels - 1;
    const Sample visible = kChannels == 3 || (a[alpha] | b[alpha]) != 0 ? Sample(~0U) : 0;
    Sample most = 0;
    for (std::size_t c = 0; c < kChannels; ++c) {
      const Sample p = a[kChannels * x + c];
      const Sample q = b[kChannels * x + c];
      const Sample delta = Sample(std::max(p, q) - std::min(p, q)) & visible;
      squares += Sum{delta} * delta;
      most = std::max(most, delta);
    }
    largest = std::max(largest, most);
    const std::uint8_t mark = most > Sample(limit) ? 1 : 0;
    marks[x] = mark;
    overLimit += mark;
  }
  return {squares, largest, overLimit};
}

RowDelta measure(PixelFormat format, const std::uint8_t* a, const std::uint8_t* b, int width,
                 int limit, std::uint8_t* marks) {
  if (format == PixelFormat::Rgb8) return measureAs<std::uint8_t, 3>(a, b, width, limit, marks);
  if (format == PixelFormat::Rgba8) return measureAs<std::uint8_t, 4>(a, b, width, limit, marks);
  return measureAs<std::uint16_t, 4>(a, b, width, limit, marks);
}

template <std::size_t kChannels>
void drawAs(const std::uint8_t* HWY_RESTRICT row, const std::uint8_t* HWY_RESTRICT marks,
            std::size_t width, std::uint8_t* HWY_RESTRICT rgb) {
  // Sixteen greys show enough of the picture, and compress far better than more.
  constexpr int kDarkestGrey = 190;
  constexpr int kGreyStep = 4;
  for (std::size_t x = 0; x < width; ++x) {
    const std::uint8_t* pixel = row + kChannels * x;
    const auto grey = static_cast<std::uint8_t>(
        kDarkestGrey + (pixel[0] + 2 * pixel[1] + pixel[2]) / 64 * kGreyStep);
    rgb[3 * x] = marks[x] != 0 ? 255 : grey;
    rgb[3 * x + 1] = marks[x] != 0 ? 0 : grey;
    rgb[3 * x + 2] = marks[x] != 0 ? 0 : grey;
  }
}

void draw(PixelFormat format, const std::uint8_t* row, const std::uint8_t* marks, int width,
          std::uint8_t* rgb) {
  if (format == PixelFormat::Rgb8) return drawAs<3>(row, marks, width, rgb);
  drawAs<4>(row, marks, width, rgb);
}

}  // namespace
}  // namespace gridcast::internal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gridcast::internal {

RowDelta measureRow(PixelFormat format, const std::uint8_t* a, const std::uint8_t* b, int width,
                    int limit, std::uint8_t* marks, Simd simd) {
  return GRIDCAST_DISPATCH(measure, simd)(format, a, b, width, limit, marks);
}

void drawMarkedRow(PixelFormat format, const std::uint8_t* row, const std::uint8_t* marks,
                   int width, std::uint8_t* rgb, Simd simd) {
  GRIDCAST_DISPATCH(draw, simd)(format, row, marks, width, rgb);
}

}  // namespace gridcast::internal
#endif
