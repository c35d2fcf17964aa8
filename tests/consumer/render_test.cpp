// Runs in a folder that `gridcast init` has filled.

#include <gridcast/gtest.hpp>

TEST(Library, RendersIntoMemory) {
  const auto scene = gridcast::Scene::parse(
      R"({"map": [".#"], "textures": ["#102030"], "player": {"x": 0.9, "y": 0.5}, "resolution": [2, 1]})");
  EXPECT_EQ(scene.render().samples, (std::vector<std::uint8_t>{16, 32, 48, 16, 32, 48}));
  EXPECT_EQ(scene.renderFrom({0.5, 0.5, 180}).samples[0], 0x70);  // The floor, on the horizon.
  EXPECT_THROW(static_cast<void>(scene.renderFrom({1.5, 0.5, 0})), gridcast::Error);
  EXPECT_THROW(gridcast::Scene::parse("{}"), gridcast::Error);
}

TEST(Library, ComparesWithGoldens) {
  const auto scene = gridcast::Scene::load("scenes/room.json");
  gridcast::Image image = scene.render();
  EXPECT_TRUE(gridcast::matchesGolden(image, "golden/room.png"));
  image.samples[0] ^= 1;
  EXPECT_EQ(gridcast::compare(image, scene.render()).pixels, 1);
  EXPECT_FALSE(gridcast::matchesGolden(image, "golden/room.png"));
  EXPECT_TRUE(gridcast::matchesGolden(image, "golden/room.png", {.tolerance = 1}));
  EXPECT_FALSE(
      gridcast::matchesGolden(scene.renderFrame(scene.frameCount() - 1), "golden/none.png"));
}
