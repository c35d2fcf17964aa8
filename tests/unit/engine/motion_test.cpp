#include <fmt/format.h>
#include <gtest/gtest.h>

#include <cmath>

#include "base/core/trig.hpp"
#include "support/support.hpp"

namespace gridcast::internal::testing {
namespace {

CameraPath pathOf(std::string_view path) {
  return sceneWith(fmt::format(R"({}, "path": {{{}}})", room(9, 9), path)).path.value();
}

std::vector<double> headingsOf(const CameraPath& path) {
  std::vector<double> headings(path.size());
  for (int i = 0; i < path.size(); ++i) headings[i] = path.poseOf(i).heading;
  return headings;
}

TEST(Keyframes, HeadingTurnsTheShorterWay) {
  const auto between = [](int from, std::string_view to) {
    return headingsOf(pathOf(fmt::format(
        R"("fps": 4, "keyframes": [{{"time": 0, "heading": {}}}, {{"time": 1, {}}}])", from, to)));
  };
  EXPECT_EQ(between(350, R"("heading": 10)"), (std::vector<double>{350, 355, 0, 5, 10}));
  EXPECT_EQ(between(10, R"("heading": 350)"), (std::vector<double>{10, 5, 0, 355, 350}));
  EXPECT_EQ(between(180, R"("heading": 0)"), (std::vector<double>{180, 225, 270, 315, 0}));
  EXPECT_EQ(between(0, R"("turn": -720)"), (std::vector<double>{0, 180, 0, 180, 0}));
  EXPECT_EQ(between(0, R"("x": 4.5, "look_at": [4.5, 9])"),
            (std::vector<double>{0, 22.5, 45, 67.5, 90}));
}

TEST(Keyframes, RoundingDoesNotDecideATie) {
  const CameraPath path = pathOf(
      R"("fps": 2, "keyframes": [{"time": 0, "heading": 76.1}, {"time": 1, "heading": 256.1}])");
  EXPECT_NEAR(path.poseOf(1).heading, 166.1, 1e-12);
}

TEST(Keyframes, RoundingNeverDropsTheLastFrame) {
  for (int tenths = 1; tenths <= 60; ++tenths) {
    ASSERT_EQ(pathOf(fmt::format(R"("fps": 10, "keyframes": [{{"time": 0.1}}, {{"time": {}}}])",
                                 (tenths + 1) / 10.0))
                  .size(),
              tenths + 1);
  }
  EXPECT_EQ(pathOf(R"("fps": 10, "keyframes": [{"time": 0}, {"time": 0.79}])").size(), 8);
}

TEST(Keyframes, EachValueRunsBetweenThoseThatNameIt) {
  const CameraPath path = pathOf(
      R"("fps": 1, "keyframes": [{"time": 0}, {"time": 2, "fov": 50, "z": 0.25}, {"time": 4, "x": 6.5}])");
  EXPECT_EQ(std::tuple(path.shotOf(1).fov, path.poseOf(1).z, path.poseOf(1).position.x),
            std::tuple(70, 0.375, 3.5));
  EXPECT_EQ(std::tuple(path.shotOf(3).fov, path.poseOf(3).z, path.poseOf(3).position.x),
            std::tuple(50, 0.25, 5.5));
}

TEST(Keyframes, DoorsAndSpritesMove) {
  const Scene scene = sceneWith(
      R"("map": ["######", "#..D.#", "######"], "player": {"y": 1.5}, "legend": {"D": {"door": 1}},
      "sprites": [{"texture": 1, "x": 4, "y": 1.5, "name": "ghost"}],
      "path": {"fps": 1, "keyframes": [{"time": 0}, {"time": 4, "doors": {"3,1": 1}, "sprites": {"ghost": {"x": 5}}}]})");
  const View view = look(scene, 3);
  EXPECT_EQ(view.columns[32].sprites.at(0).depth, 2.25);
  EXPECT_EQ(std::pair(view.hit(39).kind, view.hit(40).kind),
            std::pair(SurfaceKind::Wall, SurfaceKind::Door));
}

TEST(Keyframes, SmoothPassesThroughThemWithNoOvershootOrJump) {
  const CameraPath path = pathOf(
      R"("fps": 1000, "interpolation": "smooth", "keyframes": [{"time": 0, "x": 1.5}, {"time": 1, "x": 2},
      {"time": 2, "x": 7}, {"time": 3, "x": 7}, {"time": 3.5, "x": 6}, {"time": 4, "y": 3}])");
  const auto x = [&](int frame) { return path.poseOf(frame).position.x; };
  EXPECT_EQ(std::tuple(x(1000), x(2000), x(2500), x(3500)), std::tuple(2, 7, 7, 6));
  for (int frame = 1; frame + 1 < path.size(); ++frame) {
    ASSERT_LE(x(frame), 7);
    ASSERT_LT(std::abs(x(frame + 1) - 2 * x(frame) + x(frame - 1)) * 1000, 0.03)
        << frame;  // Linear gives 4.5.
  }
}

double clearanceAt(const World& world, Vec2 point) {
  double least = 1;
  const Cell home = world.cellAt(point);
  for (int i = 0; i < 9; ++i) {
    const Cell cell{home.x + i % 3 - 1, home.y + i / 3 - 1};
    if (world.tileAt(cell).structure != Structure::Wall) continue;
    least = std::min(least, length(point - Vec2{std::clamp(point.x, 1.0 * cell.x, cell.x + 1.0),
                                                std::clamp(point.y, 1.0 * cell.y, cell.y + 1.0)}));
  }
  return least;
}

TEST(Route, CrossesAMazeSteadilyAndClearOfItsWalls) {
  const Scene scene =
      sceneWith(fmt::format(R"("map": "{}/examples/maze.txt", "legend": {{"P": 1}}, "player": null,
      "path": {{"route": {{"via": [[1.5, 1.5], [15.5, 15.5], [29.5, 29.5]], "speed": 3}}}})",
                            GRIDCAST_SOURCE_DIR));
  const CameraPath& path = scene.path.value();
  EXPECT_EQ(path.poseOf(path.size() - 1).position, (Vec2{29.5, 29.5}));
  double nearest = 1;
  int shortSteps = 0;
  for (int frame = 1; frame + 1 < path.size(); ++frame) {
    const Pose before = path.poseOf(frame - 1);
    const Pose pose = path.poseOf(frame);
    const double step = length(pose.position - before.position);
    ASSERT_LE(step, 0.1 + 1e-9);
    shortSteps += step < 0.099 ? 1 : 0;  // Chords of the tight bend at the middle point.
    ASSERT_GT(clearanceAt(scene.world, pose.position), 0.35) << frame;
    ASSERT_LT(std::abs(shorterTurn(before.heading, pose.heading)), 15) << frame;
    nearest = std::min(nearest, length(pose.position - Vec2{15.5, 15.5}));
  }
  EXPECT_LE(nearest, 0.05);
  EXPECT_LE(shortSteps, 8);
}

TEST(Route, GoesStraightAcrossAnEmptyRoom) {
  const CameraPath path = pathOf(R"("fps": 10, "route": {"via": [[2, 2], [6, 5]], "speed": 1})");
  EXPECT_EQ(path.size(), 51);
  EXPECT_NEAR(length(path.poseOf(25).position - Vec2{4, 3.5}), 0, 1e-12);
  EXPECT_NEAR(tanDegrees(path.poseOf(25).heading), 0.75, 1e-12);
}

TEST(Route, OpensDoorsBeforeItReachesThem) {
  const Scene scene = sceneWith(
      R"("map": ["###########", "#....D....#", "###########"], "legend": {"D": {"door": 1}}, "player": null,
      "path": {"route": {"via": [[1.5, 1.5], [9.5, 1.5], [1.5, 1.5]]}})");
  for (int frame = 0; frame < scene.path.value().size(); ++frame) {
    const Shot shot = scene.shot(frame);
    const double away = std::abs(shot.pose.position.x - 5.5);
    const double open = shot.doors.at({5, 1});
    ASSERT_TRUE((away > 1 || open == 1) && (away < 2.6 || open == 0)) << frame;
  }
}

}  // namespace
}  // namespace gridcast::internal::testing
