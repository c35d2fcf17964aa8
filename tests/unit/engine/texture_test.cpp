#include <gtest/gtest.h>

#include "engine/world/texture.hpp"

namespace gridcast::internal::testing {
namespace {

Texture numberedTexture(Size size) {
  return {generateBitmap(
              size,
              [](int x, int y) {
                return Color{static_cast<std::uint8_t>(7 * x), static_cast<std::uint8_t>(5 * y), 1};
              }),
          Mipmaps::Yes};
}

void expectWrappingBorder(const Texture& texture, int level) {
  const auto [width, height] = texture.size(level);
  const std::vector<Color>& sheet = texture.sheet().values();
  for (int y = -1; y <= height; ++y) {
    for (int x = -1; x <= width; ++x) {
      const int place = texture.origins()[level] + y * texture.sheet().width() + x;
      ASSERT_LT(place + 2, std::ssize(sheet));
      ASSERT_EQ(sheet.at(place), texture.at((x + width) % width, (y + height) % height, level));
    }
  }
}

TEST(TextureSheet, GivesEachLevelABorderThatWraps) {
  for (const Size size : {Size{1, 1}, {2, 1}, {1, 37}, {100, 3}, {33, 20}, {64, 64}}) {
    const Texture texture = numberedTexture(size);
    EXPECT_EQ(texture.size(texture.levels() - 1), (Size{1, 1}));
    for (int level = 0; level < texture.levels(); ++level) expectWrappingBorder(texture, level);
  }
}

TEST(TextureSheet, IsLittleMoreThanOneAndAHalfTimesTheTexture) {
  for (const Size size : {Size{256, 256}, {1000, 300}, {300, 1000}})
    EXPECT_LT(numberedTexture(size).sheet().size().area(), size.area() * 8 / 5);
}

}  // namespace
}  // namespace gridcast::internal::testing
