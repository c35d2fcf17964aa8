#include "api/conversions.hpp"

#include <algorithm>
#include <cstring>

#include "base/core/error.hpp"
#include "base/core/limits.hpp"

namespace gridcast::internal {

Image imageFrom(Size size, int channels, std::span<const std::uint8_t> samples) {
  if (std::min(size.width, size.height) < 1 ||
      std::max(size.width, size.height) > limits::kImageSide || (channels != 3 && channels != 4) ||
      samples.size() != size.area() * channels) {
    throw Error(
        "an Image needs 1 to 16384 pixels a side, 3 or 4 channels, and width x height x channels "
        "samples");
  }
  Image copy(size, channels == 3 ? PixelFormat::Rgb8 : PixelFormat::Rgba8);
  std::memcpy(copy.row(0), samples.data(), samples.size());
  return copy;
}

v1::Image publicImageOf(const Bitmap& bitmap, PixelFormat format) {
  const Image image = toImage(bitmap, format);
  return {bitmap.width(),
          bitmap.height(),
          static_cast<int>(bytesPerPixel(format)),
          {image.row(0), image.row(bitmap.height())}};
}

CompareLimits limitsFrom(const v1::Limits& given) {
  const auto isUpTo = [](double value, double most) { return value >= 0 && value <= most; };
  if (!isUpTo(given.tolerance, 255) || !isUpTo(given.shift, limits::kShift) ||
      given.maxPixels < 0 || !isUpTo(given.maxPercent.value_or(0), 100) ||
      !isUpTo(given.perceptual.value_or(0), 1) || !isUpTo(given.ssim.value_or(0), 1)) {
    throw Error(
        "Limits need a tolerance of 0 to 255, a shift of 0 to 32, perceptual and ssim 0 to 1, "
        "maxPercent 0 to 100 and maxPixels from 0");
  }
  if (given.maxPixels > 0 && given.maxPercent)
    throw Error("Limits can have maxPixels or maxPercent, but not both");
  CompareLimits found{.perceptual = given.perceptual, .ssim = given.ssim};
  if (given.tolerance > 0) found.tolerance = given.tolerance;
  if (given.shift > 0) found.shift = given.shift;
  if (given.ignoreAntialiasing) found.ignoreAntialiasing = true;
  if (given.maxPixels > 0) found.maxPixels = {std::min(static_cast<double>(given.maxPixels), 1e15)};
  if (given.maxPercent) found.maxPixels = {*given.maxPercent, PixelBudget::Unit::Percent};
  if (!given.ignore.empty()) found.ignore.emplace();
  for (const auto& [x, y, width, height] : given.ignore) {
    if (std::min({x, y, width, height}) < 0)
      throw Error("an ignored area cannot have a negative place or size");
    found.ignore->push_back({x, y, width, height});
  }
  return found;
}

}  // namespace gridcast::internal
