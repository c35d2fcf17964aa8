#include <fmt/format.h>
#include <gtest/gtest.h>

#include <cmath>

#include "support/support.hpp"

// Unless a test says otherwise the horizon is at y = 32, and height h at depth d is at
// y = 32 - 32 (h - 0.5) / d.
namespace gridcast::internal::testing {
namespace {

/// Looks east along a corridor from (1, 1.5). Its cells from x = 2 on are `cells`.
View corridor(std::string_view cells, std::string_view members) {
  return look(fmt::format(R"("map": ["{0}", "#.{1}#", "{0}"], "player": {{"x": 1, "y": 1.5}}, {2})",
                          std::string(cells.size() + 3, '#'), cells, members));
}

TEST(Surfaces, PitchMovesTheHorizon) {
  const View view = look(R"("player": {"x": 2, "pitch": 14.036243467926479})");  // atan(1/4)
  EXPECT_EQ(view.rowsOf(SurfaceKind::Wall, 32), std::pair(32, 47));
}

TEST(Surfaces, EyeHeightMovesTheWall) {
  EXPECT_EQ(look(R"("player": {"x": 2, "z": 0.25})").rowsOf(SurfaceKind::Wall, 32),
            std::pair(20, 35));
}

TEST(Surfaces, FloorCellsMeetInAStraightLine) {
  for (const char* lens :
       {R"("fisheye": "cosine")", R"("projection": "angular", "wall_scale": 32)", R"("rays": 8)"}) {
    const View view = look(
        fmt::format(R"("map": ["#####", "#..b#", "#..b#", "#..b#", "#####"], "player": {{"x": 2}},
        "floor": "#ff0000", "legend": {{"b": {{"floor": "#0000ff", "ceiling": "#0000ff"}}}}, {})",
                    lens));
    for (int x = 0; x < 64; ++x) {
      ASSERT_EQ(std::tuple(view.image.colorAt(x, 47), view.image.colorAt(x, 48),
                           view.image.colorAt(x, 16)),
                std::tuple(kBlue, kRed, kBlue))
          << lens << x;
    }
  }
}

TEST(Surfaces, ALowWallShowsItsTopAndWhatIsBehind) {
  const View view = corridor(
      "l..", R"("legend": {"l": {"wall": "#ff0000", "height": 0.25, "floor": "#0000ff"}})");
  // Its face spans y = 40 to 48 and its top 36 to 40; the end wall spans 28 to 36.
  EXPECT_EQ(std::tuple(view.image.colorAt(32, 47), view.image.colorAt(32, 40)),
            std::tuple(kRed, kRed));
  EXPECT_EQ(std::tuple(view.image.colorAt(32, 39), view.image.colorAt(32, 36)),
            std::tuple(kBlue, kBlue));
  EXPECT_EQ(view.surfaces.depth.at(32, 35), 4);
  EXPECT_FLOAT_EQ(view.surfaces.depth.at(32, 38), 8 / 6.5F);
  EXPECT_EQ(view.columns[32].walls.size(), 2);
}

TEST(Surfaces, OnlyACeilingCutsOffATallWall) {
  const std::string tall = R"("legend": {"T": {"wall": 1, "height": 2}})";
  EXPECT_EQ(corridor(".T", tall).rowsOf(SurfaceKind::Wall, 32), std::pair(24, 39));
  const View view = corridor(".T", tall + R"(, "sky": "#0000ff")");
  EXPECT_EQ(view.rowsOf(SurfaceKind::Wall, 32), std::pair(8, 39));
  EXPECT_EQ(view.image.colorAt(32, 10), view.image.colorAt(32, 26));  // The texture repeats.
  EXPECT_EQ(view.image.colorAt(32, 7), kBlue);
  EXPECT_TRUE(std::isinf(view.surfaces.depth.at(32, 7)));
}

TEST(Surfaces, TheSkyTurnsWithTheCamera) {
  for (const int heading : {10, 100, 250}) {
    const View view = look(fmt::format(R"("resolution": [65, 64], "player": {{"heading": {}.5}},
        "sky": {{"gradient": "linear", "angle": 0, "size": [360, 1], "colors": ["#000000", "#ff0000"]}})",
                                       heading));
    EXPECT_EQ(view.image.colorAt(32, 0).r, std::lround(heading * 255.0 / 359));
  }
}

TEST(Surfaces, FogIsLinearInDepthAndComesAfterShade) {
  const View view = look(
      R"("textures": ["#c80000"], "fog": {"color": "#0000c8", "start": 1, "end": 3}, "player": {"heading": 90})");
  EXPECT_EQ(view.image.colorAt(32, 32),
            (Color{113, 0, 50}));  // Three quarters of 150, and one of 200.
  EXPECT_EQ(view.image.colorAt(32, 63), (Color{112, 112, 112}));
}

TEST(Surfaces, ADoorSlidesAsideWithItsTexture) {
  const auto door = [](double open) {
    return corridor("D..", fmt::format(R"("legend": {{"D": {{"door": 2, "open": {}}}}})", open));
  };
  // Column n meets the panel at y = 1.5 + 1.5 (2n - 63) / 64.
  EXPECT_EQ(std::pair(door(0).hit(37).kind, door(0).hit(37).depth),
            std::pair(SurfaceKind::Door, 1.5));
  EXPECT_EQ(door(0).hit(37).u, 0.5 + 16.5 / 64);
  EXPECT_EQ(door(0.5).hit(37).u, 16.5 / 64);
  EXPECT_EQ(door(0.5).hit(31).kind, SurfaceKind::Wall);
  EXPECT_EQ(door(1).rowsOf(SurfaceKind::Door, 40), std::pair(-1, -1));
}

TEST(Surfaces, GlassBlendsAnyNumberDeep) {
  const View view = corridor(
      "gg.g",
      R"("textures": ["#000000"], "legend": {"g": {"wall": "#ff000080", "see_through": true}})");
  EXPECT_EQ(view.image.colorAt(32, 32), (Color{224, 0, 0}));  // 255 (1 - (127/255)^3)
  EXPECT_EQ(view.surfaces.depth.at(32, 32), 1);
  EXPECT_EQ(corridor("g", R"("legend": {"g": {"wall": "#ff00007f", "see_through": true}})")
                .surfaces.depth.at(32, 32),
            2);
  EXPECT_EQ(corridor("g", R"("legend": {"g": "#ff000000"})").image.colorAt(32, 32), kRed);
}

View hallWith(std::string_view sprites) {
  return look(
      fmt::format(R"({}, "player": {{"x": 2, "y": 4.5}}, "sprites": [{}])", room(6, 9), sprites));
}

TEST(Surfaces, SpritesAreSizedByDepthNotDistance) {
  const View view = hallWith(R"({"texture": "#ff0000", "x": 4.5, "y": 6.5})");
  // Centred on x = 57.6 and 12.8 wide and high.
  EXPECT_EQ(view.rowsOf(SurfaceKind::Sprite, 50), std::pair(-1, -1));
  EXPECT_EQ(view.rowsOf(SurfaceKind::Sprite, 51), std::pair(26, 37));
  EXPECT_EQ(view.rowsOf(SurfaceKind::Sprite, 63), std::pair(26, 37));
  EXPECT_DOUBLE_EQ(view.columns[57].sprites.at(0).height, 12.8);
}

TEST(Surfaces, SpritesAreOrderedByDepthNotDistance) {
  const std::string a = R"({"texture": "#ff0000", "x": 4, "y": 6.1})";
  const std::string b = R"({"texture": "#0000ff", "x": 4.1, "y": 5.8})";
  EXPECT_EQ(hallWith(fmt::format("{}, {}", a, b)).image.colorAt(55, 32), kRed);
  EXPECT_EQ(hallWith(fmt::format("{}, {}", b, a)).image.colorAt(55, 32), kRed);
}

TEST(Surfaces, ALowWallHidesASpritesFeet) {
  const View view = corridor(
      "l..",
      R"("legend": {"l": {"wall": 1, "height": 0.25}}, "sprites": [{"texture": 2, "x": 3.5, "y": 1.5}])");
  EXPECT_EQ(view.rowsOf(SurfaceKind::Sprite, 32), std::pair(26, 35));
}

TEST(Surfaces, SmoothFilteringShowsAFarCheckerAsItsMean) {
  for (const int side : {64, 50}) {
    const View view =
        look(fmt::format(R"({0}, "player": {{"x": 1.5, "y": 1.5}}, "filter": "smooth", "floor": 1,
        "textures": [{{"pattern": "checker", "size": {1}, "count": {1}, "colors": ["#000000", "#c8c8c8"]}}])",
                         room(20, 3), side));
    EXPECT_EQ(view.image.colorAt(32, 32), (Color{100, 100, 100}));
    for (int y = 33; y < 44; ++y) ASSERT_EQ(view.image.colorAt(32, y), (Color{100, 100, 100}));
  }
}

TEST(Surfaces, SmoothFilteringIsBilinear) {
  const View view = look(
      R"("filter": "smooth", "player": {"x": 3.5}, "textures": [{"gradient": "linear", "size": [1, 2], "colors": ["#000000", "#800000"]}])");
  // The wall fills the 64 rows, and the two texels' centres lie at y = 16 and 48.
  for (int y = 0; y < 64; ++y)
    ASSERT_EQ(view.image.colorAt(32, y).r, std::clamp(4 * (y - 16) + 2, 0, 128)) << y;
}

TEST(Surfaces, CrispFilteringBlendsOnlyThePixelThatAnEdgeCrosses) {
  const View view = look(
      R"("filter": "crisp", "player": {"x": 3.5, "z": 0.50390625}, "textures": [{"gradient": "linear", "size": [1, 2], "colors": ["#000000", "#800000"]}])");
  // The wall is 64 rows high and the eye is raised by 1/256, so the texels meet at y = 32.25.
  for (int y = 0; y < 64; ++y)
    ASSERT_EQ(view.image.colorAt(32, y).r, y < 32 ? 0 : y == 32 ? 96 : 128) << y;
}

TEST(Surfaces, AnOffsetMovesTexelsRightAndDownAndWrapsRound) {
  const auto seen = [](std::string_view offset) {
    return look(
               fmt::format(
                   R"("player": {{"x": 3.5}}, "textures": [{{"pattern": "stone", "size": 64, "offset": {}}}])",
                   offset))
        .image;
  };
  // The wall fills the frame, with one texel to a pixel.
  const Image plain = seen("[0, 0]");
  const Image shifted = seen("[5, -71]");
  for (int pixel = 0; pixel < 64 * 64; ++pixel) {
    const auto [y, x] = std::div(pixel, 64);
    ASSERT_EQ(shifted.colorAt((x + 5) % 64, y), plain.colorAt(x, (y + 7) % 64)) << x << ", " << y;
  }
}

TEST(Surfaces, SmoothSpritesHaveNoDarkFringe) {
  const View view = look(
      R"("filter": "smooth", "floor": 1, "ceiling": 1, "side_shade": 1, "sprites": [{"texture": 2, "x": 3.2, "y": 2.5}],
      "textures": ["#ffffff", {"pattern": "checker", "size": 4, "count": 4, "colors": ["#ffffff", "#00000000"]}])");
  EXPECT_NE(view.rowsOf(SurfaceKind::Sprite, 30).first, -1);
  EXPECT_EQ(view.image.bytes().find_first_not_of('\xff'), std::string_view::npos);
}

TEST(Surfaces, SupersamplingAveragesALargerFrame) {
  const View large =
      look(R"("player": {"heading": 20}, "floor": 2, "resolution": [60, 45], "wall_scale": 36)");
  const View small = look(
      R"("player": {"heading": 20}, "floor": 2, "resolution": [20, 15], "wall_scale": 12, "supersample": 3)");
  for (int pixel = 0; pixel < 20 * 15; ++pixel) {
    const int x = pixel % 20;
    const int y = pixel / 20;
    int green = 0;
    for (int i = 0; i < 9; ++i) green += large.image.colorAt(3 * x + i % 3, 3 * y + i / 3).g;
    ASSERT_EQ(small.image.colorAt(x, y).g, std::lround(green / 9.0));
    ASSERT_EQ(small.surfaces.depth.at(x, y), large.surfaces.depth.at(3 * x + 1, 3 * y + 1));
  }
}

TEST(Surfaces, TheMinimapCoversOnlyItsCorner) {
  const std::string scene = R"("resolution": [160, 120], "textures": ["#0000ff"])";
  const View plain = look(scene);
  const View inset = look(scene + R"(, "minimap": true)");
  // It is 40 x 40 at (3, 3), with 8 pixels a cell.
  EXPECT_EQ(std::pair(inset.image.colorAt(3, 3), inset.image.colorAt(23, 23)),
            std::pair(kBlue, kWhite));
  for (int pixel = 0; pixel < 160 * 120; ++pixel) {
    const int x = pixel % 160;
    const int y = pixel / 160;
    ASSERT_TRUE((Size{40, 40}.contains(x - 3, y - 3) ||
                 inset.image.colorAt(x, y) == plain.image.colorAt(x, y)));
  }
}

}  // namespace
}  // namespace gridcast::internal::testing
