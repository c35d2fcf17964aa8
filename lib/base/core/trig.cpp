#include "base/core/trig.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace gridcast::internal {
namespace {

constexpr int kSeriesTerms = 9;  // The next term is below 1e-19 at 45 degrees.

/// 1 / (n (n + 1)): the ratio between successive terms of the sine and cosine series.
constexpr std::size_t kRatioCount = 2 * kSeriesTerms + 1;
using Ratios = std::array<double, kRatioCount>;
constexpr Ratios termRatios() {
  Ratios ratios{};
  for (std::size_t n = 1; n < ratios.size(); ++n) ratios[n] = 1 / static_cast<double>(n * (n + 1));
  return ratios;
}
constexpr Ratios kTermRatios = termRatios();

Vec2 firstOctantVector(double degrees) {
  if (degrees == 45) return {std::numbers::sqrt2 / 2, std::numbers::sqrt2 / 2};
  const double x = degrees * kRadiansPerDegree;
  double cosine = 1;
  double sine = 1;
  for (std::size_t term = kSeriesTerms; term > 0; --term) {
    cosine = 1 - x * x * kTermRatios[2 * term - 1] * cosine;
    sine = 1 - x * x * kTermRatios[2 * term] * sine;
  }
  return {cosine, x * sine};
}

/// The arc tangent of a slope in [0, 1].
double firstOctantAngle(double slope) {
  if (slope == 1) return 45;
  // Halving the angle twice brings the slope under 0.2, where twelve terms suffice.
  for (int i = 0; i < 2; ++i) slope /= 1 + std::sqrt(1 + slope * slope);
  double sum = 0;
  for (int power = 23; power > 0; power -= 2) sum = 1.0 / power - slope * slope * sum;
  return 4 * slope * sum / kRadiansPerDegree;
}

}  // namespace

double wrapDegrees(double degrees) {
  if (degrees > 0 && degrees < 360) return degrees;
  double wrapped = std::fmod(degrees, 360.0);  // fmod is exact.
  if (wrapped < 0) wrapped += 360;
  return wrapped == 0 || wrapped == 360 ? 0 : wrapped;
}

double shorterTurn(double from, double to) {
  const double clockwise = wrapDegrees(to - from);
  constexpr double kTie = 180 + 1e-9;  // From 76.1 to 256.1 is just over 180 in binary.
  return clockwise > kTie ? clockwise - 360 : clockwise;
}

Vec2 unitVector(double degrees) {
  double rest = wrapDegrees(std::abs(degrees));
  int quarters = 0;
  for (; rest >= 90; ++quarters) rest -= 90;
  Vec2 unit = firstOctantVector(std::min(rest, 90 - rest));
  if (rest > 45) std::swap(unit.x, unit.y);
  for (; quarters > 0; --quarters) unit = rightOf(unit);
  return degrees < 0 ? Vec2{unit.x, -unit.y} : unit;
}

double tanDegrees(double degrees) {
  const Vec2 unit = unitVector(degrees);
  return unit.y / unit.x;
}

double angleOf(Vec2 direction) {
  const double across = std::abs(direction.x);
  const double down = std::abs(direction.y);
  if (across == 0 && down == 0) return 0;
  double angle =
      down <= across ? firstOctantAngle(down / across) : 90 - firstOctantAngle(across / down);
  if (direction.x < 0) angle = 180 - angle;
  return direction.y < 0 ? -angle : angle;
}

}  // namespace gridcast::internal
