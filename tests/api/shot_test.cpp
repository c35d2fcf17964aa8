// Shots, through nothing but the public header and the shared library.

#include <cmath>
#include <thread>

#include "expect_error.hpp"

namespace {

using gridcast::Label;
using gridcast::Shot;

/// From west to east: the camera, a door whose panel is at x = 3.5, a solid sprite at 5.5, a wall.
gridcast::Scene hallway(const std::vector<gridcast::Setting>& settings = {}) {
  return gridcast::Scene::parse(
      R"({"map": ["########", "#..D...#", "########"], "legend": {"D": {"door": "#0000ff"}},
          "textures": ["#102030"], "resolution": [1, 1], "player": {"x": 1.5, "y": 1.5},
          "sprites": [{"name": "imp", "texture": "#ff0000", "x": 5.5, "y": 1.5, "width": 0.5,
                       "solid": true}]})",
      {}, settings);
}

float depthAhead(const Shot& shot) {
  std::vector<float> depth(1);
  shot.renderInto({.depth = depth});
  return depth.front();
}

const gridcast::Changes kOpenDoor{.doors = {{{3, 1}, 1}}};

TEST(LibraryShot, ShowsEachChangeAndKeepsTheEarlierOnes) {
  Shot shot = hallway().shot();
  EXPECT_EQ(depthAhead(shot), 2);
  shot.update(kOpenDoor);
  EXPECT_EQ(depthAhead(shot), 4);
  shot.update({.sprites = {{"imp", {.x = 4.5}}}});
  EXPECT_EQ(depthAhead(shot), 3);
  shot.update({.sprites = {{"0", {.visible = false}}}});
  EXPECT_EQ(depthAhead(shot), 5.5);
  shot.setPose({2, 1.5, 0});
  EXPECT_EQ(depthAhead(shot), 5);
}

TEST(LibraryShot, TakesEachChangeAsItsJsonKey) {
  const gridcast::Scene scene = gridcast::Scene::parse(
      R"({"map": ["..#.D"], "legend": {"D": {"door": 1}}, "player": {"x": 0.5, "y": 0.5},
          "sprites": [{"views": [1], "x": 1, "y": 0.5}], "lights": [{"x": 1, "y": 0.5, "radius": 1}]})");
  Shot typed = scene.shot();
  typed.update({1,
                50,
                {{{4, 0}, 0.25}},
                {{{2, 0}, {0.5, 0}}},
                {{"0", {2, 3, 4, 5, false}}},
                {{"0", {6, 7, 8, 0.5}}}});
  Shot written = scene.shot();
  written.updateFromJson(
      R"({"time": 1, "fov": 50, "doors": {"4,0": 0.25}, "pushes": {"2,0": [0.5, 0]},
      "sprites": {"0": {"x": 2, "y": 3, "z": 4, "heading": 5, "visible": false}},
      "lights": {"0": {"x": 6, "y": 7, "z": 8, "intensity": 0.5}}})");
  EXPECT_EQ(typed.toJson(), written.toJson());
}

TEST(LibraryShot, ACopyChangesOnItsOwn) {
  Shot shot = hallway().shot();
  const Shot saved = shot;
  shot.update(kOpenDoor);
  EXPECT_EQ(depthAhead(saved), 2);
  shot = saved;
  EXPECT_EQ(depthAhead(shot), 2);
}

TEST(LibraryShot, ACallThatThrowsChangesNothing) {
  Shot shot = hallway().shot();
  const std::string before = shot.toJson();
  EXPECT_ERROR(shot.update({.doors = {{{3, 1}, 1}}, .sprites = {{"elf", {}}}}), "/sprites/elf");
  EXPECT_ERROR(shot.update({.fov = std::nan("")}), "/fov");
  EXPECT_ERROR(shot.updateFromJson(R"({"doors": {"3,1": 1}, "x": 0.5})"), "inside the wall");
  EXPECT_ERROR(shot.updateFromJson("{"), "line 1");
  EXPECT_ERROR(shot.setPose({9, 9, 0}), "off the map");
  EXPECT_ERROR(shot.move({1, 0, 0}, -1), "radius");
  EXPECT_ERROR(shot.renderMap(0, 10), "pixels a side");
  EXPECT_EQ(shot.toJson(), before);
}

TEST(LibraryShot, MovesInItsOwnStateOfTheWorld) {
  std::vector<Shot> shots(3, hallway().shot());
  shots[1].update(kOpenDoor);
  const auto contacts = moveShots(shots, {{9, 0, 0}, {9, 0, 0}, {1, 0, 0}}, 0.25);
  const auto contactOf = [&](int row) { return std::pair(contacts[row].label, contacts[row].id); };
  EXPECT_EQ(contactOf(0), std::pair(Label::Door, 11));
  EXPECT_EQ(contactOf(1), std::pair(Label::Sprite, 0));
  EXPECT_EQ(contactOf(2), std::pair(Label::Sky, -1));
  EXPECT_NEAR(shots[0].pose().x, 3.25, 1e-6);
  EXPECT_NEAR(shots[1].pose().x, 5, 1e-6);
}

TEST(LibraryShot, ABadStepMovesNoShot) {
  std::vector<Shot> shots(2, hallway().shot());
  EXPECT_ERROR(moveShots(shots, {{1, 0, 0}, {std::nan(""), 0, 0}}), "row 1");
  EXPECT_ERROR(moveShots(shots, {{1, 0, 0}}), "1 step for 2 shots");
  EXPECT_EQ(shots[0].pose().x, 1.5);
}

TEST(LibraryShot, RendersShotsOfSeveralScenesOfOneResolution) {
  std::vector<Shot> shots{hallway().shot(), hallway({{"player.x", "3"}}).shot()};
  std::vector<float> depth(2);
  EXPECT_TRUE(renderShots(shots, {.depth = depth}, {.threads = 2}));
  EXPECT_EQ(depth, (std::vector<float>{2, 0.5}));
  shots[1] = hallway({{"resolution", "[2, 1]"}}).shot();
  EXPECT_ERROR(renderShots(shots, {.depth = depth}), "row 1: found a scene of 2 x 1 pixels");
}

TEST(LibraryShot, ThreadsThatShareAShotLoseNoUpdate) {
  Shot shared = hallway().shot();
  std::vector<std::jthread> threads;
  threads.reserve(4);
  for (int thread = 0; thread < 4; ++thread) {
    threads.emplace_back([&] {
      for (int turn = 0; turn < 40; ++turn) {
        shared.updateFromJson(R"({"turn": 1})");
        shared.move({0, 0, 1});
        static_cast<void>(shared.render());
        Shot own = shared;
        own.update(kOpenDoor);
        own.setPose({1.5, 1.5, 0});
        EXPECT_EQ(depthAhead(own), 4);
      }
    });
  }
  threads.clear();
  EXPECT_EQ(shared.pose().heading, 320);
}

TEST(LibraryShot, HasTheIntrinsicsOfItsFieldOfView) {
  Shot shot = hallway({{"resolution", "[40, 30]"}}).shot();
  shot.update({.fov = 90});
  const gridcast::Intrinsics camera = shot.intrinsics().value();
  EXPECT_NEAR(camera.fx, 20, 1e-9);
  EXPECT_EQ(std::pair(camera.cx, camera.cy), std::pair(20.0, 15.0));
  EXPECT_FALSE(hallway({{"projection", "angular"}}).shot().intrinsics());
}

TEST(LibraryScene, HasAGridAndRoutes) {
  const gridcast::Grid grid = hallway().grid();
  EXPECT_EQ((std::vector{grid.at(0, 1), grid.at(1, 1), grid.at(3, 1)}),
            (std::vector{Label::Wall, Label::Floor, Label::Door}));
  EXPECT_EQ(hallway().route({1.5, 1.5}, {4.5, 1.5}).value().back().x, 4.5);
  EXPECT_FALSE(hallway().route({1.5, 1.5}, {0.5, 1.5}));
}

TEST(LibraryScene, TakesTexturesFromMemoryAndGivesThemBack) {
  const gridcast::Scene scene = gridcast::Scene::parse(
      R"({"map": [".#"], "textures": ["wall"], "resolution": [1, 1], "player": {"x": 0.9, "y": 0.5}})",
      "nowhere", {}, {{"wall", {1, 1, 3, {7, 8, 9}}}});
  const std::vector<std::uint8_t> expected{7, 8, 9};
  EXPECT_EQ(scene.render().samples, expected);
  EXPECT_EQ(gridcast::Scene::parse(scene.toJson(), {}, {}, scene.images()).render().samples,
            expected);
}

}  // namespace
