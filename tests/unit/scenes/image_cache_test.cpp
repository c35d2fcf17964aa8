#include <fmt/format.h>
#include <gtest/gtest.h>

#include "scenes/reader/scene_reader.hpp"

namespace gridcast::internal {
namespace {

Texture wallOfMaze(ImageCache& cache, std::string_view texture, int seed) {
  const std::string json = fmt::format(
      R"({{"map": {{"generate": "maze", "size": [7, 7]}}, "textures": [{}], "seed": {},
           "player": {{"x": 1.5, "y": 1.5}}}})",
      texture, seed);
  const World world = readScene(Document::parseScene(json, {"scene"}), {}, cache).world;
  return world.textures[world.tileAt({0, 0}).textureOf(Face::North)];
}

TEST(ImageCache, ScenesShareTheTexelsOfATextureThatTheSeedDoesNotChange) {
  ImageCache cache(bestSimd());
  constexpr auto kGradient = R"({"gradient": "radial", "colors": ["#000000", "#ffffff"]})";
  const Texture first = wallOfMaze(cache, kGradient, 1);
  EXPECT_EQ(wallOfMaze(cache, kGradient, 2).row(0).data(), first.row(0).data());
}

TEST(ImageCache, KeepsADrawingUntilItIsFull) {
  ImageCache cache(bestSimd());
  const auto draw = [&](const std::string& key, int side) {
    return cache.draw(key, [&] { return Bitmap({side, side}); });
  };
  const auto small = draw("small", 1);
  draw("first", 1500);
  EXPECT_EQ(draw("small", 1), small);
  draw("second", 1500);
  EXPECT_NE(draw("small", 1), small);
}

TEST(ImageCache, KeepsNothingLargerThanItself) {
  ImageCache cache(bestSimd());
  const std::weak_ptr huge = cache.draw("huge", [] { return Bitmap({2049, 2048}); });
  EXPECT_TRUE(huge.expired());
}

}  // namespace
}  // namespace gridcast::internal
