#include <gtest/gtest.h>

#include "base/core/hash.hpp"
#include "imaging/compare/compare.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <utility>

namespace gridcast::internal::testing {
namespace {

TEST(Compare, IsSymmetric) {
  for (int seed = 0; seed < 200; ++seed) {
    const auto noise = [seed](int salt, PixelFormat format) {
      return toImage(generateBitmap({19, 7},
                                    [&](int x, int y) {
                                      const auto level = [&](int channel) {
                                        return static_cast<std::uint8_t>(
                                            hashAt(4 * seed + channel, x + salt, y) % 2 * 40);
                                      };
                                      return Color{
                                          level(0), level(1), level(2),
                                          static_cast<std::uint8_t>(level(3) == 0 ? 0 : 255)};
                                    }),
                     format);
    };
    const Image a = noise(0, PixelFormat::Rgba8);
    const Image b = noise(seed % 3, seed % 2 == 0 ? PixelFormat::Rgba8 : PixelFormat::Rgb8);
    const CompareLimits limits{
        .tolerance = seed % 5 * 10, .shift = seed % 7 / 3, .perceptual = seed % 4 * 0.04};
    const Comparison forwards = compare(a, b, limits, bestSimd());
    const Comparison backwards = compare(b, a, limits, bestSimd());
    ASSERT_TRUE(forwards.pixels == backwards.pixels && forwards.bounds == backwards.bounds &&
                forwards.maxDelta == backwards.maxDelta && forwards.psnr == backwards.psnr)
        << seed;
  }
}

/// The rule for a shift, tried on every pair of pixels as pictures of their own.
bool hasMatchNear(Color color, const Bitmap& other, int x, int y, CompareLimits limits) {
  const int shift = std::exchange(limits.shift, {}).value_or(0);
  const auto alone = [](Color one) {
    Bitmap picture({2, 1}, {0, 0, 0, 255});  // Wholly transparent pictures have another rule.
    picture.at(0, 0) = one;
    return toImage(picture, PixelFormat::Rgba8);
  };
  for (int row = y - shift; row <= y + shift; ++row) {
    for (int column = x - shift; column <= x + shift; ++column) {
      if (other.size().contains(column, row) &&
          compare(alone(color), alone(other.at(column, row)), limits, Simd::Scalar).pixels == 0)
        return true;
    }
  }
  return false;
}

TEST(Compare, AWideShiftFindsWhatTryingEveryPixelFinds) {
  int unmatched = 0;
  constexpr int kSeeds = 24;
  constexpr Size kSize{27, 11};
  for (int seed = 0; seed < kSeeds; ++seed) {
    const auto patches = [&](int side) {
      return generateBitmap(kSize, [&](int x, int y) {
        const std::uint64_t bits = hashAt(2 * seed + side, x / (1 + seed % 7), y / (1 + seed % 4));
        const auto channel = [&](int i) {
          return static_cast<std::uint8_t>((bits >> (8 * i)) % 90);
        };
        const std::array<std::uint8_t, 4> alphas{255, 255, 120, 0};
        return Color{channel(0), channel(1), channel(2), alphas[bits % (seed % 3 == 0 ? 4 : 1)]};
      });
    };
    const Bitmap a = patches(0);
    const Bitmap b = patches(1);
    CompareLimits limits{.tolerance = seed % 2 * 25, .shift = 3 + seed % 5};
    if (seed % 4 != 1) limits.perceptual = 0.06;
    const Comparison result =
        compare(toImage(a, PixelFormat::Rgba8), toImage(b, PixelFormat::Rgba8), limits, bestSimd());
    for (int i = 0; i < static_cast<int>(kSize.area()); ++i) {
      const auto [y, x] = std::div(i, kSize.width);
      const bool matches =
          hasMatchNear(a.at(x, y), b, x, y, limits) && hasMatchNear(b.at(x, y), a, x, y, limits);
      ASSERT_EQ(result.marks.at(x, y) == 0, matches) << seed << ": " << x << ", " << y;
      unmatched += matches ? 0 : 1;
    }
  }
  EXPECT_GT(unmatched, kSeeds * kSize.area() / 10);
  EXPECT_LT(unmatched, kSeeds * kSize.area() * 9 / 10);
}

TEST(Compare, EveryTargetCountsAndDrawsThePixelsThatWereChanged) {
  for (int width = 1; width < 200; width += 7) {
    const auto isChanged = [width](int x, int y) { return hashAt(width, x, y) % 3 == 0; };
    const Bitmap before({width, 3}, {64, 64, 64});
    const Bitmap after = generateBitmap({width, 3}, [&](int x, int y) {
      return isChanged(x, y) ? Color{64, 69, 64} : Color{62, 64, 64};
    });
    const Bitmap drawn = generateBitmap({width, 3}, [&](int x, int y) {
      return isChanged(x, y) ? Color{255, 0, 0} : Color{206, 206, 206};
    });
    const auto changed = std::count(drawn.values().begin(), drawn.values().end(), Color{255, 0, 0});
    for (const Simd target : supportedSimd()) {
      for (const PixelFormat format :
           {PixelFormat::Rgb8, PixelFormat::Rgba8, PixelFormat::Rgba16}) {
        const Image a =
            format == PixelFormat::Rgb8 ? toImage(before) : widened(toImage(before), format);
        const Comparison result = compare(a, toImage(after), {.tolerance = 2}, target);
        ASSERT_EQ(result.pixels, changed) << width << nameOf(target);
        ASSERT_TRUE(diffPicture(a, result, {}, target).bytes() == toImage(drawn).bytes());
      }
    }
  }
}

TEST(Compare, EveryTargetMeasuresAndDrawsAWideRowOfNoiseByTheFormulas) {
  const Size size{2500, 1};
  const auto noise = [&](int seed) {
    return generateBitmap(size, [seed](int x, int y) {
      return opaque(std::bit_cast<Color>(static_cast<std::uint32_t>(hashAt(seed, x, y))));
    });
  };
  const Bitmap a = noise(1);
  const Bitmap b = noise(2);
  constexpr int kTolerance = 130;
  double squares = 0;
  int largest = 0;
  const Bitmap drawn = generateBitmap(size, [&](int x, int y) {
    const Color p = a.at(x, y);
    const Color delta = eachChannel(p, b.at(x, y), [](int i, int j) { return std::abs(i - j); });
    const int most = std::max({delta.r, delta.g, delta.b});
    squares += delta.r * delta.r + delta.g * delta.g + delta.b * delta.b;
    largest = std::max(largest, most);
    const auto grey = static_cast<std::uint8_t>(190 + (p.r + 2 * p.g + p.b) / 64 * 4);
    return most > kTolerance ? Color{255, 0, 0} : Color{grey, grey, grey};
  });
  for (const Simd target : supportedSimd()) {
    const Comparison result = compare(toImage(a), toImage(b), {.tolerance = kTolerance}, target);
    EXPECT_EQ(result.maxDelta, largest);
    EXPECT_NEAR(result.psnr, 10 * std::log10(255.0 * 255 * 3 * size.width / squares), 1e-9);
    EXPECT_TRUE(diffPicture(toImage(a), result, {}, target).bytes() == toImage(drawn).bytes());
  }
}

}  // namespace
}  // namespace gridcast::internal::testing
