#include <gtest/gtest.h>

#include <cmath>

#include "draw/pattern.hpp"

namespace gridcast::internal::testing {
namespace {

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
