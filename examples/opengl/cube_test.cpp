#include "cube.hpp"

#include <gridcast/gtest.hpp>

namespace {

class Cube : public testing::TestWithParam<int> {};

TEST_P(Cube, LooksRight) {
  gridcast::Image image{160, 120, 4, std::vector<std::uint8_t>(std::size_t{160} * 120 * 4)};
  ASSERT_TRUE(drawCube(GetParam(), image.width, image.height, image.samples.data()));
  EXPECT_TRUE(gridcast::matchesGolden(image, "golden/cube/" + std::to_string(GetParam()) + ".png"));
}

INSTANTIATE_TEST_SUITE_P(Turned, Cube, testing::Range(0, 90, 15));

}  // namespace
