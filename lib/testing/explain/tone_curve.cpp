#include "testing/explain/tone_curve.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace gridcast::internal {
namespace {

/// ln x = 2 atanh((x - 1) / (x + 1)), as a series on the mantissa. Good to 1e-9.
double naturalLog(double x) {
  int exponent = 0;
  const double mantissa = std::frexp(x, &exponent);
  const double z = (mantissa - 1) / (mantissa + 1);
  double sum = 0;
  for (int n = 17; n > 0; n -= 2) sum = sum * z * z + 1.0 / n;
  return 2 * z * sum + exponent * std::numbers::ln2;
}

/// For a base from 0 to 1, and a small positive exponent.
double raised(double base, double exponent) {
  if (base <= 0) return 0;
  const double logarithm = exponent * naturalLog(base);
  const double doublings = std::floor(logarithm / std::numbers::ln2);
  const double rest = logarithm - doublings * std::numbers::ln2;
  double sum = 1;
  for (int n = 10; n > 0; --n) sum = 1 + sum * rest / n;
  return std::ldexp(sum, static_cast<int>(doublings));
}

double srgbToLinear(double x) {
  return x <= 0.04045 ? x / 12.92 : raised((x + 0.055) / 1.055, 2.4);
}
double linearToSrgb(double x) {
  return x <= 0.0031308 ? 12.92 * x : 1.055 * raised(x, 1 / 2.4) - 0.055;
}

/// What each level became on average. A large flat area so weighs no more than any other level.
struct MeanLevel {
  double from = 0;
  double to = 0;
};

/// Without the levels that clipping may have touched.
std::vector<MeanLevel> meanLevels(std::span<const LevelChange> changes) {
  struct Sum {
    std::int64_t total = 0;
    std::int64_t count = 0;
    bool isClipped = false;
  };
  std::array<Sum, 256> sums{};
  for (const auto& [from, to, count] : changes) {
    sums[from].total += to * count;
    sums[from].count += count;
    sums[from].isClipped = sums[from].isClipped || to == 0 || to == 255;
  }
  std::vector<MeanLevel> means;
  for (int level = 0; level < std::ssize(sums); ++level) {
    const auto [total, count, isClipped] = sums[level];
    if (count > 0 && !isClipped)
      means.push_back({1.0 * level, static_cast<double>(total) / static_cast<double>(count)});
  }
  return means;
}

template <class Term>
double meanOver(std::span<const MeanLevel> levels, Term term) {
  double sum = 0;
  for (const auto& [from, to] : levels) sum += term(from, to);
  return sum / static_cast<double>(levels.size());
}

/// A line through the logarithms. An error there is one of `to` times as many levels, which gives
/// the weights.
double fitGamma(std::span<const MeanLevel> levels) {
  double products = 0;
  double squares = 0;
  for (const auto& [from, to] : levels) {
    if (from == 0) continue;
    const double x = to * naturalLog(from / 255);
    products += x * to * naturalLog(to / 255);
    squares += x * x;
  }
  return squares > 0 ? std::clamp(products / squares, 0.1, 10.0) : 1;
}

}  // namespace

double ToneCurve::at(double level) const {
  const double x = std::clamp(level / 255, 0.0, 1.0);
  if (shape == Shape::FromSrgb) return 255 * srgbToLinear(x);
  if (shape == Shape::ToSrgb) return 255 * linearToSrgb(x);
  if (shape == Shape::Gamma) return 255 * raised(x, gamma);
  return std::clamp(gain * level + offset, 0.0, 255.0);
}

std::vector<ToneCurve> fitToneCurves(std::span<const LevelChange> changes) {
  using Shape = ToneCurve::Shape;
  const std::vector<MeanLevel> levels = meanLevels(changes);
  if (levels.size() < 2) return {};
  const double x = meanOver(levels, [](double from, double /*to*/) { return from; });
  const double y = meanOver(levels, [](double /*from*/, double to) { return to; });
  const double xx = meanOver(levels, [](double from, double /*to*/) { return from * from; });
  const double xy = meanOver(levels, [](double from, double to) { return from * to; });

  std::vector<std::pair<double, ToneCurve>> ranked;
  for (const ToneCurve& curve : {ToneCurve{.shape = y < x ? Shape::FromSrgb : Shape::ToSrgb},
                                 ToneCurve{.shape = Shape::Offset, .offset = y - x},
                                 ToneCurve{.shape = Shape::Factor, .gain = xy / xx},
                                 ToneCurve{.shape = Shape::Gamma, .gamma = fitGamma(levels)}}) {
    const double squaredError = meanOver(levels, [&](double from, double to) {
      const double error = curve.at(from) - to;
      return error * error;
    });
    // With a parameter to fit, the others can follow the rounding of a few levels.
    constexpr double kCostOfParameter = 0.15;
    ranked.emplace_back(squaredError + (curve.isSrgb() ? 0 : kCostOfParameter), curve);
  }
  std::stable_sort(ranked.begin(), ranked.end(),
                   [](const auto& a, const auto& b) { return a.first < b.first; });
  std::vector<ToneCurve> curves;
  for (const auto& [cost, curve] : ranked) {
    // sRGB is within a few levels of a gamma of 2.2, so it is named only if nothing fits better.
    if (curves.empty() || !curve.isSrgb()) curves.push_back(curve);
  }
  const double slope = (xy - x * y) / (xx - x * x);
  if (slope > 0) curves.push_back({.shape = Shape::Affine, .gain = slope, .offset = y - slope * x});
  return curves;
}

}  // namespace gridcast::internal
