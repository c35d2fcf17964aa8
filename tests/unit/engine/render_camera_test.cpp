#include <fmt/format.h>
#include <gtest/gtest.h>

#include <cmath>
#include <numbers>

#include "support/support.hpp"

namespace gridcast::internal::testing {
namespace {

constexpr double kRounding = 1e-12;
constexpr std::array kHeadings{0, 90, 180, 270};

/// Green is the row of the texel, from 0 to 63.
const char* const kRowTexture =
    R"("side_shade": 1, "textures": [{"gradient": "linear", "colors": ["#000000", "#003f00"]}])";

TEST(Camera, WorkedExample) {
  const ProbeHit hit =
      look(
          R"("map": ["11111", "1...1", "1..11", "11111"], "player": {"x": 1.5, "y": 1.5, "heading": 30},
                               "projection": "angular", "fov": 100, "resolution": [100, 50])")
          .hit(50);
  EXPECT_EQ(hit.cell, (Cell{3, 2}));
  EXPECT_EQ(hit.face, Face::West);
  EXPECT_EQ(hit.point.x, 3);
  EXPECT_NEAR(hit.point.y, 1.5 + std::sqrt(0.75), kRounding);
  EXPECT_NEAR(hit.distance, std::sqrt(3), kRounding);
  EXPECT_NEAR(hit.u, std::sqrt(0.75) - 0.5, kRounding);
}

TEST(Camera, WorldUnitsAndBearing) {
  const auto towards = [](int bearing) {
    return look(
        fmt::format(R"({}, "cell_size": 100, "player": {{"x": 419, "y": 280, "bearing": {}}},
                               "projection": "angular", "fov": 60, "resolution": [640, 48])",
                    room(7, 5), bearing));
  };
  EXPECT_EQ(towards(90).hit(320).cell, (Cell{6, 2}));
  EXPECT_EQ(towards(90).hit(320).distance, 181);
  EXPECT_EQ(towards(270).hit(320).cell, (Cell{0, 2}));
  EXPECT_EQ(towards(270).hit(320).distance, 319);
  EXPECT_EQ(towards(10).columns[0].angle, 250);
}

View flatWall(std::string_view lens) {
  return look(fmt::format(
      R"({}, "player": {{"y": 4.5}}, "projection": "angular", "resolution": [640, 480], "wall_scale": 360, {})",
      room(5, 9), lens));
}

TEST(Camera, EveryFixFlattensAWall) {
  for (const char* fix : {"cosine", "perpendicular", "calibrated"}) {
    const View view = flatWall(fmt::format(R"("fisheye": "{}")", fix));
    for (int x = 0; x < 640; ++x)
      ASSERT_EQ(view.rowsOf(SurfaceKind::Wall, x), std::pair(120, 359)) << fix << x;
  }
  const View bulging = flatWall(R"("fisheye": "none")");
  EXPECT_EQ(bulging.hit(320).height, 240);
  EXPECT_NEAR(bulging.hit(0).height, 240 / std::numbers::sqrt2, kRounding);
}

TEST(Camera, CalibrationCountsWholePixels) {
  // The reference wall is 100 cos 45 = 70.7 pixels high in column 0, which counts as 71.
  const View view = flatWall(R"("fisheye": "calibrated", "calibration_height": 100)");
  EXPECT_NEAR(view.hit(0).depth, 1.5 * std::numbers::sqrt2 * 0.71, kRounding);
}

TEST(Camera, SideWallsAreStraight) {
  const View view = look(room(20, 3) + R"(, "player": {"x": 1.5, "y": 1.5})");
  for (int x = 0; x <= 30; ++x) {
    ASSERT_NEAR(view.hit(x).height, 63 - 2 * x, kRounding);
    ASSERT_EQ(view.rowsOf(SurfaceKind::Wall, x), std::pair(x, 62 - x));
  }
}

TEST(Camera, NoFaceIsMirroredOrUpsideDown) {
  for (const int heading : kHeadings) {
    const View view = look(fmt::format(R"({}, "resolution": [12, 12], "player": {{"heading": {}}})",
                                       kRowTexture, heading));
    for (int i = 0; i < 4; ++i) {
      EXPECT_NEAR(view.hit(4 + i).u, (2 * i + 1) / 8.0, kRounding) << heading;
      EXPECT_NEAR(view.image.colorAt(5, 4 + i).g, 16 * i + 7.5, 0.5)
          << heading;  // Exactly between two texels.
    }
  }
}

TEST(Camera, RayAlongAnAxis) {
  for (const int heading : kHeadings) {
    const ProbeHit hit =
        look(fmt::format(R"("resolution": [9, 9], "player": {{"heading": {}}})", heading)).hit(4);
    EXPECT_EQ(std::tuple(hit.depth, hit.height, hit.u), std::tuple(1.5, 3, 0.5)) << heading;
  }
}

TEST(Camera, CameraOnAGridLine) {
  for (const int heading : kHeadings) {
    const View view = look(fmt::format(
        R"("resolution": [9, 9], "player": {{"x": 2, "y": 2, "heading": {}}})", heading));
    EXPECT_EQ(view.hit(4).depth, heading < 180 ? 2 : 1) << heading;
  }
}

TEST(Camera, AtACornerLeftComesBeforeRightBeforeDiagonal) {
  const auto hitIn = [](std::string_view rows) {
    return look(
               fmt::format(
                   R"("map": [{}], "resolution": [9, 9], "player": {{"x": 0.5, "y": 0.5, "heading": 45}})",
                   rows))
        .hit(4);
  };
  EXPECT_NEAR(hitIn(R"(".#", "#.")").distance, std::sqrt(0.5), kRounding);
  EXPECT_EQ(hitIn(R"(".#", "##")").cell, (Cell{1, 0}));
  EXPECT_EQ(hitIn(R"("..", "##")").cell, (Cell{0, 1}));
  EXPECT_EQ(hitIn(R"("..", ".#")").cell, (Cell{1, 1}));
}

TEST(Camera, VeryNearWall) {
  const View view = look(fmt::format(R"({}, "player": {{"x": 3.875}})", kRowTexture));
  EXPECT_EQ(view.hit(32).height, 256);
  for (int y = 0; y < 64; ++y) ASSERT_EQ(view.image.colorAt(32, y).g, 24 + y / 4);
}

TEST(Camera, TouchingAWall) {
  const View view = look(R"("player": {"x": 1, "heading": 180})");
  for (int x = 0; x < 64; ++x) ASSERT_EQ(view.rowsOf(SurfaceKind::Wall, x), std::pair(0, 63));
  EXPECT_EQ(view.hit(0).height, 32 * 65536);
}

TEST(Camera, OpenMap) {
  const View view = look(
      R"("map": ["...", "..#", "..."], "player": {"x": 0.5, "y": 1.5}, "resolution": [12, 12])");
  for (int x = 0; x < 12; ++x) ASSERT_EQ(view.columns[x].walls.size(), x >= 4 && x <= 7 ? 1 : 0);
  EXPECT_EQ(view.hit(4).depth, 1.5);
  EXPECT_EQ(view.rowsOf(SurfaceKind::Floor, 0), std::pair(6, 11));
}

TEST(Camera, TheRowOnTheHorizonIsFloor) {
  const View view =
      look(R"("map": ["."], "player": {"x": 0.5, "y": 0.5}, "resolution": [9, 9], "floor": 1)");
  EXPECT_EQ(view.rowsOf(SurfaceKind::Floor, 4), std::pair(4, 8));
}

TEST(Camera, NoGapAtAWallsBase) {
  const View view = look(R"("player": {"x": 2})");
  EXPECT_EQ(view.rowsOf(SurfaceKind::Wall, 32), std::pair(24, 39));
  EXPECT_EQ(view.rowsOf(SurfaceKind::Floor, 32), std::pair(40, 63));
}

TEST(Camera, PixelsStaySquare) {
  for (const auto& [width, side] : {std::pair(64, 16), std::pair(96, 24)}) {
    const View view = look(fmt::format(R"("player": {{"x": 2}}, "resolution": [{}, 48])", width));
    const auto& ids = view.surfaces.ids.values();
    EXPECT_EQ(std::count(ids.begin(), ids.end(), 2 * 5 + 4), side * side);
    EXPECT_EQ(view.hit(width / 2).height, side);
  }
}

TEST(Camera, CellsNeedNotBeSquare) {
  const View view = look(
      R"("cell_size": [2, 0.5], "player": {"x": 5, "y": 1.125, "look_at": [9, 1.125]}, "resolution": [9, 9])");
  EXPECT_EQ(std::tuple(view.hit(4).depth, view.hit(4).u, view.hit(4).height),
            std::tuple(3, 0.25, 3));
}

TEST(Camera, PanoramaLooksAllTheWayRound) {
  const View view = look(
      R"("projection": "angular", "fisheye": "none", "fov": 360, "resolution": [8, 8], "player": {"x": 2})");
  EXPECT_EQ(std::pair(view.hit(0).face, view.hit(0).depth), std::pair(Face::East, 1.0));
  EXPECT_EQ(std::pair(view.hit(6).face, view.hit(6).depth), std::pair(Face::North, 1.5));
  EXPECT_EQ(view.surfaces.depth.at(0, 4), 1);
}

TEST(Camera, StripsInterpolateBetweenTwoRays) {
  const auto strips = [](std::string_view kind) {
    return look(fmt::format(R"({}, "player": {{"x": 1.5, "y": 1.5}}, "rays": 16, "strips": "{}")",
                            room(20, 3), kind));
  };
  // The rays of columns 4 and 8 meet the north wall at x = 1.5 + 32/55 and 1.5 + 32/47.
  for (int x = 4; x < 8; ++x) {
    EXPECT_NEAR(strips("flat").hit(x).height, 55, kRounding);
    EXPECT_NEAR(strips("sloped").hit(x).height, 63 - 2 * x, kRounding);
    EXPECT_NEAR(strips("flat").hit(x).u, 32.0 / 55 - 0.5 + (32.0 / 47 - 32.0 / 55) * (x - 4) / 4,
                kRounding);
  }
  // The ray of column 32 never meets that wall, so the strip before it repeats its first.
  EXPECT_EQ(strips("sloped").hit(31).height, strips("sloped").hit(28).height);
}

TEST(Camera, NorthAndSouthFacesAreShaded) {
  const auto seen = [](int heading, double shade) {
    return look(fmt::format(
                    R"("textures": ["#ff6502"], "side_shade": {}, "player": {{"heading": {}}})",
                    shade, heading))
        .image.colorAt(32, 32);
  };
  EXPECT_EQ(seen(0, 0.75), (Color{255, 101, 2}));
  EXPECT_EQ(seen(90, 0.75), (Color{191, 76, 2}));
  EXPECT_EQ(seen(270, 0.3), (Color{77, 30, 1}));
}

}  // namespace
}  // namespace gridcast::internal::testing
