#include "imaging/compare/ssim.hpp"

#include <array>
#include <cmath>
#include <cstring>
#include <numeric>
#include <vector>

namespace gridcast::internal {
namespace {

constexpr int kWindow = 11;
using Weights = std::array<double, kWindow>;
using RowValues = std::vector<double>;

/// The quantities whose local means SSIM is made of.
enum Moment { A, B, SquaresOfBoth, Product, MomentCount };
using Moments = std::array<RowValues, MomentCount>;

Weights gaussianWeights() {
  constexpr double kSigma = 1.5;
  constexpr int kMiddle = kWindow / 2;
  Weights weights{};
  for (int i = 0; i < kWindow; ++i)
    weights[i] = std::exp(-(i - kMiddle) * (i - kMiddle) / (2 * kSigma * kSigma));
  const double sum = std::accumulate(weights.begin(), weights.end(), 0.0);
  for (double& weight : weights) weight /= sum;
  return weights;
}

/// On the scale 0 to 255.
void readChannel(const Image& image, int y, int channel, RowValues& row) {
  const std::size_t pixelBytes = bytesPerPixel(image.format());
  for (std::size_t x = 0; x < row.size(); ++x) {
    const std::uint8_t* pixel = image.row(y) + x * pixelBytes;
    std::uint16_t deep = 0;
    if (image.format() == PixelFormat::Rgba16)
      std::memcpy(&deep, pixel + channel * sizeof deep, sizeof deep);
    row[x] = image.format() == PixelFormat::Rgba16 ? deep / 257.0 : pixel[channel];
  }
}

void addScaled(RowValues& sum, const double* values, double weight) {
  for (std::size_t x = 0; x < sum.size(); ++x) sum[x] += weight * values[x];
}

/// Of the windows whose first row is `top`.
double sumOfSimilarities(const Moments& means, const Region& windows, int top) {
  constexpr double kC1 = 0.01 * 255 * 0.01 * 255;
  constexpr double kC2 = 0.03 * 255 * 0.03 * 255;
  double sum = 0;
  for (std::size_t x = 0; x < means[A].size(); ++x) {
    if (!windows.contains(static_cast<int>(x), top)) continue;
    const double product = means[A][x] * means[B][x];
    const double squares = means[A][x] * means[A][x] + means[B][x] * means[B][x];
    const double covariance = means[Product][x] - product;
    const double variances = means[SquaresOfBoth][x] - squares;
    sum += (2 * product + kC1) * (2 * covariance + kC2) / ((squares + kC1) * (variances + kC2));
  }
  return sum;
}

/// The window is separable, so only the last eleven rows are kept, each blurred along itself.
double ssimOfChannel(const Image& a, const Image& b, int channel, const Region& windows) {
  const auto [width, height] = a.size();
  const int across = width - kWindow + 1;
  const Weights weights = gaussianWeights();
  Moments row;
  row.fill(RowValues(width));
  std::array<Moments, kWindow> blurred;
  Moments means;
  double sum = 0;
  for (int y = 0; y < height; ++y) {
    readChannel(a, y, channel, row[A]);
    readChannel(b, y, channel, row[B]);
    for (int x = 0; x < width; ++x) {
      row[SquaresOfBoth][x] = row[A][x] * row[A][x] + row[B][x] * row[B][x];
      row[Product][x] = row[A][x] * row[B][x];
    }
    for (int moment = 0; moment < MomentCount; ++moment) {
      RowValues& latest = blurred[y % kWindow][moment];
      latest.assign(across, 0);
      for (int i = 0; i < kWindow; ++i) addScaled(latest, &row[moment][i], weights[i]);
      means[moment].assign(across, 0);
      for (int i = 0; i < kWindow && y + 1 >= kWindow; ++i)
        addScaled(means[moment], blurred[(y + 1 + i) % kWindow][moment].data(), weights[i]);
    }
    if (y + 1 >= kWindow) sum += sumOfSimilarities(means, windows, y + 1 - kWindow);
  }
  return sum / static_cast<double>(windows.count());
}

bool isInAWindow(const Region& windows, int x, int y) {
  for (int top = y; top > y - kWindow; --top) {
    for (int left = x; left > x - kWindow; --left) {
      if (windows.contains(left, top)) return true;
    }
  }
  return false;
}

}  // namespace

std::optional<Ssim> measureSsim(const Image& a, const Image& b, const Region& compared) {
  const Region windows = compared.cornersOfSquares(kWindow);
  if (windows.count() == 0) return std::nullopt;
  if (a.bytes() == b.bytes()) return Ssim{};
  const auto of = [&](int channel) { return ssimOfChannel(a, b, channel, windows); };
  return Ssim{(of(0) + of(1) + of(2)) / 3, a.format() == PixelFormat::Rgb8 ? 1 : of(3)};
}

std::int64_t countOutsideWindows(const Raster<std::uint8_t>& marks, const Region& compared) {
  const Region windows = compared.cornersOfSquares(kWindow);
  std::int64_t count = 0;
  for (int y = 0; y < marks.height(); ++y) {
    for (int x = 0; x < marks.width(); ++x) {
      if (marks.at(x, y) != 0 && !isInAWindow(windows, x, y)) ++count;
    }
  }
  return count;
}

}  // namespace gridcast::internal
