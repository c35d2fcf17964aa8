#include <gtest/gtest.h>

#include "compare/compare.hpp"
#include "core/hash.hpp"

#include <algorithm>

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

}  // namespace
}  // namespace gridcast::internal::testing
