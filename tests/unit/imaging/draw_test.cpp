#include <gtest/gtest.h>

#include <cmath>

#include "base/core/hash.hpp"
#include "imaging/draw/noise.hpp"
#include "imaging/draw/pattern.hpp"

namespace gridcast::internal::testing {
namespace {

TEST(Pattern, NoiseByRowsIsExactlyNoiseByPoints) {
  for (const int width : {1, 7, 100}) {
    FractalNoise points(width, 5, 3, 4);
    NoiseRows rows(points, width);
    for (int step = 0; step < 300; ++step) {
      const double y =
          step < 200 ? std::abs(step - 100) / 93.0 : randomAt(1, step, 0);  // Up, down, and about.
      const std::span<const double> row = rows.at(y);
      for (int x = 0; x < width; ++x) ASSERT_EQ(row[x], points.at({middleOf(x, width), y})) << step;
    }
  }
}

TEST(Pattern, NoisyPatternsTileWithoutASeam) {
  for (const Pattern pattern : {Pattern::Stone, Pattern::Leaves, Pattern::Clouds}) {
    const Bitmap bitmap = drawPattern(defaultStyle(pattern));
    const auto stepAt = [&](int x) {
      int sum = 0;
      for (int y = 0; y < bitmap.height(); ++y)
        sum += std::abs(bitmap.at(x, y).g - bitmap.at((x + 1) % bitmap.width(), y).g);
      return sum;
    };
    int largestInside = 0;
    for (int x = 0; x + 1 < bitmap.width(); ++x) largestInside = std::max(largestInside, stepAt(x));
    EXPECT_LE(stepAt(bitmap.width() - 1), largestInside) << nameOf(pattern);
  }
}

}  // namespace
}  // namespace gridcast::internal::testing
