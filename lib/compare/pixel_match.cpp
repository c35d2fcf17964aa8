#include "compare/pixel_match.hpp"

#include <algorithm>
#include <array>
#include <cstring>

namespace gridcast::internal {
namespace {

constexpr int kWidening = 257;  // From 8 bits to 16.

/// The squared YIQ distance of Kotsarenko and Ramos, with differences on the scale 0 to 255.
double yiqDistance(double r, double g, double b) {
  const double y = 0.29889531 * r + 0.58662247 * g + 0.11448223 * b;
  const double i = 0.59597799 * r - 0.27417610 * g - 0.32180189 * b;
  const double q = 0.21147017 * r - 0.52261711 * g + 0.31114694 * b;
  return 0.5053 * y * y + 0.299 * i * i + 0.1957 * q * q;
}
constexpr double kLargestYiqDistance = 35215;

}  // namespace

PixelMatch::PixelMatch(const Image& a, const Image& b, const CompareLimits& limits)
    : a_(a),
      b_(b),
      tolerance_(limits.tolerance.value_or(0) * kWidening),
      shift_(limits.shift.value_or(0)),
      perceptual_(limits.perceptual) {}

PixelMatch::Sample PixelMatch::sampleAt(const Image& image, int x, int y) {
  if (image.format() != PixelFormat::Rgba16) {
    const Color color = image.colorAt(x, y);
    return {color.r * kWidening, color.g * kWidening, color.b * kWidening, color.a * kWidening};
  }
  std::array<std::uint16_t, 4> samples{};
  std::memcpy(samples.data(), image.row(y) + x * sizeof samples, sizeof samples);
  return {samples[0], samples[1], samples[2], samples[3]};
}

bool PixelMatch::alike(const Sample& p, const Sample& q) const {
  const int delta = std::max(
      {std::abs(p.r - q.r), std::abs(p.g - q.g), std::abs(p.b - q.b), std::abs(p.a - q.a)});
  if (delta <= tolerance_ || (p.a == 0 && q.a == 0)) return true;
  if (!perceptual_) return false;
  // Translucent pixels must look alike over black and over white.
  const auto distanceOver = [&](double background) {
    const auto seen = [background](int channel, int alpha) {
      return background +
             (static_cast<double>(channel) / kWidening - background) * (alpha / 65535.0);
    };
    return yiqDistance(seen(p.r, p.a) - seen(q.r, q.a), seen(p.g, p.a) - seen(q.g, q.a),
                       seen(p.b, p.a) - seen(q.b, q.a));
  };
  return std::max(distanceOver(0), distanceOver(255)) <=
         kLargestYiqDistance * *perceptual_ * *perceptual_;
}

bool PixelMatch::isFoundIn(const Image& image, const Sample& sample, int x, int y) const {
  const int right = std::min(x + shift_, image.size().width - 1);
  const int bottom = std::min(y + shift_, image.size().height - 1);
  for (int row = std::max(y - shift_, 0); row <= bottom; ++row) {
    for (int column = std::max(x - shift_, 0); column <= right; ++column) {
      if (alike(sample, sampleAt(image, column, row))) return true;
    }
  }
  return false;
}

}  // namespace gridcast::internal
