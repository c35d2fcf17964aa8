#include "imaging/compare/compare.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstring>

#include "imaging/compare/antialiasing.hpp"
#include "imaging/compare/pixel_match.hpp"
#include "imaging/compare/row_delta.hpp"
#include "imaging/compare/ssim.hpp"

namespace gridcast::internal {
namespace {

void extendBounds(std::optional<Rect>& bounds, std::string_view marks, int y) {
  const auto left = static_cast<int>(marks.find('\1'));
  const auto right = static_cast<int>(marks.rfind('\1')) + 1;
  const Rect row{left, y, right - left, 1};
  bounds = enclosing(bounds.value_or(row), row);
}

void applySsim(const Image& a, const Image& b, const Region& compared, const CompareLimits& limits,
               Comparison& result) {
  const auto ssim = measureSsim(a, b, compared);
  if (!ssim) return;
  result.ssim = ssim->color;
  result.outsideSsim = countOutsideWindows(result.marks, compared);
  const bool hasTooManyPixels =
      limits.maxPixels ? result.verdict == Verdict::Different : result.outsideSsim > 0;
  const bool isSimilar = std::min(ssim->color, ssim->alpha) >= *limits.ssim;
  result.verdict = isSimilar && !hasTooManyPixels ? Verdict::Same : Verdict::Different;
}

Raster<std::uint8_t> marksInOverlap(const Image& a, const Image& b) {
  Raster<std::uint8_t> marks(
      {std::min(a.size().width, b.size().width), std::min(a.size().height, b.size().height)});
  for (int y = 0; y < marks.height(); ++y) {
    for (int x = 0; x < marks.width(); ++x)
      marks.at(x, y) = a.colorAt(x, y) == b.colorAt(x, y) ? 0 : 1;
  }
  return marks;
}

Comparison compareSamples(const Image& a, const Image& b, const Region& compared,
                          const CompareLimits& limits, Simd simd) {
  const auto [width, height] = a.size();
  const int unit = a.format() == PixelFormat::Rgba16 ? 257 : 1;
  const std::size_t pixelBytes = bytesPerPixel(a.format());
  PixelMatch match(a, b, compared, limits);
  const bool forgivesAntialiasing = limits.ignoreAntialiasing.value_or(false);
  const bool looksFurther =
      limits.perceptual || limits.shift.value_or(0) > 0 || forgivesAntialiasing;
  const auto isForgiven = [&](int x, int y) {
    return match.matches(x, y) || (forgivesAntialiasing && looksAntialiased(a, b, compared, x, y));
  };
  Comparison result{.sizeA = a.size(), .sizeB = b.size(), .compared = compared.count()};
  Buffer patched(b.rowBytes());
  double squares = 0;
  for (int y = 0; y < height; ++y) {
    if (std::memcmp(a.row(y), b.row(y), a.rowBytes()) == 0) continue;
    const std::uint8_t* other = b.row(y);
    limits.forEachIgnored(y, width, [&](int x, int count) {
      if (other != patched.data())
        other = static_cast<std::uint8_t*>(std::memcpy(patched.data(), other, b.rowBytes()));
      std::memcpy(patched.data() + x * pixelBytes, a.row(y) + x * pixelBytes, count * pixelBytes);
    });
    if (result.marks.values().empty()) result.marks = Raster<std::uint8_t>(a.size());
    const std::span marks(&result.marks.at(0, y), width);
    RowDelta row = measureRow(a.format(), a.row(y), other, width,
                              limits.tolerance.value_or(0) * unit, marks.data(), simd);
    for (int x = 0; looksFurther && x < width; ++x) {
      if (marks[x] == 0 || !isForgiven(x, y)) continue;
      marks[x] = 0;
      --row.overLimit;
    }
    squares += static_cast<double>(row.squares) / (unit * unit);
    result.maxDelta = std::max(result.maxDelta, (row.largest + unit - 1) / unit);
    result.pixels += row.overLimit;
    if (row.overLimit > 0) extendBounds(result.bounds, memoryOf(marks), y);
  }
  if (squares > 0) result.psnr = 10 * std::log10(255.0 * 255 * 3 * result.compared / squares);
  if (result.pixels > limits.maxPixels.value_or(PixelBudget{}).pixelsOf(result.compared))
    result.verdict = Verdict::Different;
  if (limits.ssim) applySsim(a, b, compared, limits, result);
  return result;
}

/// Alpha is the last of the four samples of a pixel.
std::size_t alphaBytesOf(const Image& image) { return bytesPerPixel(image.format()) / 4; }

bool isWhollyTransparent(const Image& image, const Region& compared) {
  if (image.format() == PixelFormat::Rgb8) return false;
  const std::size_t bytes = alphaBytesOf(image);
  for (int y = 0; y < image.size().height; ++y) {
    for (int x = 0; x < image.size().width; ++x) {
      const std::uint8_t* alpha = image.row(y) + (4 * x + 3) * bytes;
      if ((alpha[0] != 0 || alpha[bytes - 1] != 0) && compared.contains(x, y)) return false;
    }
  }
  return true;
}

Image madeOpaque(const Image& image) {
  const std::size_t bytes = alphaBytesOf(image);
  Image copy(image.size(), image.format());
  std::memcpy(copy.row(0), image.row(0), image.bytes().size());
  for (std::size_t i = 0; i < image.size().area(); ++i)
    std::memset(copy.row(0) + (4 * i + 3) * bytes, 255, bytes);
  return copy;
}

Comparison compareAlike(const Image& a, const Image& b, const CompareLimits& limits, Simd simd) {
  const Region compared(a.size(), limits.ignore.value_or(std::vector<Rect>{}));
  if (!isWhollyTransparent(a, compared) || !isWhollyTransparent(b, compared))
    return compareSamples(a, b, compared, limits, simd);
  // Many frame buffers leave alpha at 0, and no two pictures read from them could ever differ.
  Comparison result = compareSamples(madeOpaque(a), madeOpaque(b), compared, limits, simd);
  result.areTransparent = true;
  return result;
}

}  // namespace

Comparison compare(const Image& a, const Image& b, const CompareLimits& limits, Simd simd) {
  if (a.size() != b.size()) {
    const Size both{std::max(a.size().width, b.size().width),
                    std::max(a.size().height, b.size().height)};
    return {.verdict = Verdict::SizeMismatch,
            .sizeA = a.size(),
            .sizeB = b.size(),
            .compared = static_cast<std::int64_t>(both.area()),
            .pixels = static_cast<std::int64_t>(both.area()),
            .bounds = Rect{0, 0, both.width, both.height},
            .marks = marksInOverlap(a, b),
            .maxDelta = 255,
            .psnr = std::numeric_limits<double>::quiet_NaN()};
  }
  if (a.format() < b.format()) return compareAlike(widened(a, b.format()), b, limits, simd);
  if (b.format() < a.format()) return compareAlike(a, widened(b, a.format()), limits, simd);
  return compareAlike(a, b, limits, simd);
}

std::string Comparison::summary() const {
  if (verdict == Verdict::SizeMismatch) {
    return fmt::format("the sizes differ: {} x {} against {} x {}", sizeA.width, sizeA.height,
                       sizeB.width, sizeB.height);
  }
  std::string similarity = ssim ? fmt::format("; SSIM {:.6f}", *ssim) : "";
  if (outsideSsim > 0) {
    similarity += fmt::format(", without {} where the ignored areas leave no room for its window",
                              counted(outsideSsim, "changed pixel"));
  }
  if (!bounds)
    return maxDelta == 0 ? "no pixel differs" : "no pixel differs beyond the limits" + similarity;
  return fmt::format(
      "{} of {} {}, by up to {}, within {} x {} at ({}, {}){}{}", withCommas(pixels),
      counted(compared, "pixel"), pixels == 1 ? "differs" : "differ", counted(maxDelta, "level"),
      bounds->width, bounds->height, bounds->x, bounds->y, similarity,
      areTransparent ? "; both pictures are wholly transparent, so their colours were compared"
                     : "");
}

Image diffPicture(const Image& a, const Comparison& comparison, const CompareLimits& limits,
                  Simd simd) {
  if (a.format() == PixelFormat::Rgba16)
    return diffPicture(toImage(toBitmap(a)), comparison, limits, simd);
  const Size other = comparison.sizeB;
  const Size both{std::max(a.size().width, other.width), std::max(a.size().height, other.height)};
  const Size common{std::min(a.size().width, other.width), std::min(a.size().height, other.height)};
  Image picture(both, PixelFormat::Rgb8);
  const std::vector<std::uint8_t> none(both.width, 0);
  const std::vector<std::uint8_t> all(std::size_t{3} * both.width, 1);
  for (int y = 0; y < both.height; ++y) {
    const int shared = y < common.height ? common.width : 0;
    const std::uint8_t* marks =
        shared == 0 || comparison.marks.values().empty() ? none.data() : &comparison.marks.at(0, y);
    if (shared > 0) drawMarkedRow(a.format(), a.row(y), marks, shared, picture.row(y), simd);
    // What only one of the two covers is red.
    drawMarkedRow(PixelFormat::Rgb8, all.data(), all.data(), both.width - shared,
                  picture.row(y) + std::size_t{3} * shared, simd);
    limits.forEachIgnored(y, shared, [&](int left, int count) {
      for (int x = left; x < left + count; ++x) {
        std::uint8_t* pixel = picture.row(y) + std::size_t{3} * x;
        pixel[0] = pixel[1] / 2;
        pixel[2] = 255;
      }
    });
  }
  return picture;
}

}  // namespace gridcast::internal
