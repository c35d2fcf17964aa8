#include <gtest/gtest.h>

#include "base/core/hash.hpp"
#include "support/support.hpp"

namespace gridcast::internal::testing {
namespace {

TEST(Map, RandomWallsComeFromSplitMix) {
  EXPECT_EQ(scramble(0), 0xe220a8397b1dcdaf);  // SplitMix64's first output for the seed 0.
  const Scene scene = sceneWith(
      R"("map": ["xxxxxxxxxxxxxxxx", "x"], "player": {"y": 1.5}, "seed": 7, "random_walls": ["#ff0000", "#0000ff"])");
  for (int x = 0; x < 16; ++x) {
    const Color color =
        scene.world.textures[scene.world.tileAt({x, 0}).textureOf(Face::West)].at(0, 0);
    EXPECT_EQ(color, scramble(scramble(scramble(7) + x)) % 2 == 0 ? kRed : kBlue);
  }
}

TEST(Map, ADoorHangsBetweenItsTwoWalls) {
  const View view = look(
      R"("map": ["...", "#D#", "..."], "legend": {"D": {"door": 1}}, "player": {"x": 1.5, "y": 0.5, "heading": 90})");
  EXPECT_EQ(std::pair(view.hit(32).face, view.hit(32).depth), std::pair(Face::North, 1.0));
}

}  // namespace
}  // namespace gridcast::internal::testing
