#include <gtest/gtest.h>

#include "fit/blocks.hpp"

namespace gridcast::internal::fit {
namespace {

constexpr Rect kView{10, 20, 120, 90};

/// Blocks of 4 x 3, of which the first column is cut to half its width.
Bitmap blocky() {
  return generateBitmap({kView.width, kView.height}, [](int x, int y) {
    return Color{static_cast<std::uint8_t>((x + 2) / 4), static_cast<std::uint8_t>(y / 3), 0};
  });
}

TEST(FitBlocks, EachBecomesOnePixelAndKeepsItsPlace) {
  const Blocks blocks = findBlocks(blocky(), kView);
  const Bitmap shrunk = blocks.shrink(blocky());
  EXPECT_EQ(shrunk.size(), (Size{31, 30}));
  EXPECT_EQ(shrunk.at(7, 5), (Color{7, 5, 0}));
  EXPECT_EQ(blocks.placeOf({0, 1, 2, 1}), (Rect{10, 23, 6, 3}));
  EXPECT_EQ(blocks.touchedBy({1, 2, 2, 2}), (Rect{0, 0, 2, 2}));
}

TEST(FitBlocks, OneOddPixelRulesThemOutUnlessItIsIgnored) {
  Bitmap picture = blocky();
  picture.at(43, 40) = {0, 0, 255};
  EXPECT_EQ(findBlocks(picture, kView).size, (Size{1, 1}));
  picture.at(43, 40).a = 0;
  const Blocks blocks = findBlocks(picture, kView);
  EXPECT_EQ(blocks.size, (Size{4, 3}));
  EXPECT_EQ(blocks.shrink(picture).at(11, 13).a, 0);
}

TEST(FitBlocks, NoneIsTallerThanItIsWide) {
  const Bitmap texels = generateBitmap({kView.width, kView.height}, [](int x, int y) {
    return Color{static_cast<std::uint8_t>(x), static_cast<std::uint8_t>(y / 3), 0};
  });
  EXPECT_EQ(findBlocks(texels, kView).size, (Size{1, 1}));
}

TEST(FitBlocks, AFewEvenStripesAreNone) {
  const Bitmap stripes = generateBitmap({kView.width, kView.height}, [](int x, int /*y*/) {
    return Color{static_cast<std::uint8_t>(x / 12), 0, 0};
  });
  EXPECT_EQ(findBlocks(stripes, kView).size, (Size{1, 1}));
}

}  // namespace
}  // namespace gridcast::internal::fit
