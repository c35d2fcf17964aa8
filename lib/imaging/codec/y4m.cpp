#include "imaging/codec/y4m.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/simd/dispatch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "imaging/codec/y4m.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace gridcast::internal::HWY_NAMESPACE {
namespace {

// A plain loop, which the compiler vectorises for each target. Weights are in 65536ths.
void toPlanes(const std::uint8_t* HWY_RESTRICT rgb, std::size_t pixels,
              std::uint8_t* HWY_RESTRICT luma, std::uint8_t* HWY_RESTRICT blue,
              std::uint8_t* HWY_RESTRICT red) {
  constexpr int kHalf = 1 << 15;
  constexpr int kNeutral = (128 << 16) + kHalf - 1;  // One short, or pure blue would round to 256.
  for (std::size_t i = 0; i < pixels; ++i) {
    const int r = rgb[3 * i];
    const int g = rgb[3 * i + 1];
    const int b = rgb[3 * i + 2];
    luma[i] = static_cast<std::uint8_t>((19595 * r + 38470 * g + 7471 * b + kHalf) >> 16);
    blue[i] = static_cast<std::uint8_t>((-11058 * r - 21710 * g + 32768 * b + kNeutral) >> 16);
    red[i] = static_cast<std::uint8_t>((32768 * r - 27439 * g - 5329 * b + kNeutral) >> 16);
  }
}

}  // namespace
}  // namespace gridcast::internal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gridcast::internal {

FrameRate frameRateOf(double fps) {
  // Convergents of the continued fraction.
  FrameRate before{0, 1};
  FrameRate rate{1, 0};
  for (double rest = fps;; rest = 1 / (rest - std::floor(rest))) {
    const auto whole = static_cast<std::int64_t>(rest);
    before = std::exchange(
        rate, {whole * rate.frames + before.frames, whole * rate.seconds + before.seconds});
    const double error = static_cast<double>(rate.frames) / static_cast<double>(rate.seconds) - fps;
    if (std::abs(error) <= 1e-9 * fps) return rate;
  }
}

std::string y4mHeader(Size size, double fps) {
  const FrameRate rate = frameRateOf(fps);
  return fmt::format("YUV4MPEG2 W{} H{} F{}:{} Ip A1:1 C444 XCOLORRANGE=FULL\n", size.width,
                     size.height, rate.frames, rate.seconds);
}

void encodeY4mFrame(const Image& image, Simd simd, std::string& out) {
  constexpr std::string_view kMarker = "FRAME\n";
  const std::size_t pixels = image.size().area();
  out.resize(kMarker.size() + 3 * pixels);
  auto* planes =
      std::copy(kMarker.begin(), kMarker.end(), reinterpret_cast<std::uint8_t*>(out.data()));
  GRIDCAST_DISPATCH(toPlanes, simd)
  (image.row(0), pixels, planes, planes + pixels, planes + 2 * pixels);
}

}  // namespace gridcast::internal
#endif
