#include <fmt/format.h>
#include <gtest/gtest.h>

#include "engine/bodies/move.hpp"
#include "engine/motion/path_cursor.hpp"
#include "engine/motion/route.hpp"
#include "engine/motion/shot_changes.hpp"
#include "scenes/paths/shot_writer.hpp"
#include "support/support.hpp"

namespace gridcast::internal::testing {
namespace {

constexpr int kIdOfThing = 7 + 3;

/// A corridor from x = 1 to 6, with the thing in cell (3, 1).
Scene corridorWith(std::string_view thing) {
  return sceneWith(fmt::format(
      R"("map": ["#######", "#..?..#", "#######"], "legend": {{"?": {}}}, "player": {{"x": 1.5, "y": 1.5}})",
      thing));
}

Move east(const Scene& scene, const Shot& shot = {}, double from = 1.5) {
  return moveAgent({scene.world, shot}, {{from, 1.5}}, {.ahead = 4}, 0.2);
}

TEST(Agent, NamesWhatStopsIt) {
  const auto contactWith = [](std::string_view thing) { return east(corridorWith(thing)).contact; };
  EXPECT_EQ(contactWith("{}"), std::nullopt);
  EXPECT_EQ(contactWith("1"), (Contact{SurfaceKind::Wall, kIdOfThing}));
  EXPECT_EQ(contactWith(R"({"door": 1})"), (Contact{SurfaceKind::Door, kIdOfThing}));
  EXPECT_EQ(contactWith(R"({"floor_height": 0.4})"), (Contact{SurfaceKind::Wall, kIdOfThing}));
  EXPECT_EQ(contactWith(R"({"floor_height": -1})"), (Contact{SurfaceKind::Floor, kIdOfThing}));
  EXPECT_EQ(contactWith(R"({"floor_height": -1, "solids": [{"top": -0.9}]})"),
            (Contact{SurfaceKind::Floor, kIdOfThing}));
  EXPECT_EQ(contactWith(R"({"sprite": {"texture": 1, "solid": true}})"),
            (Contact{SurfaceKind::Sprite, 0}));
  EXPECT_EQ(east(sceneWith(R"("map": ["...", "...", "..."])")).contact,
            (Contact{SurfaceKind::Wall, -1}));
}

TEST(Agent, MeetsADoorAsFarAsTheShotHasOpenedIt) {
  const Scene scene = corridorWith(R"({"door": 1})");
  EXPECT_NEAR(east(scene, {.doors = {{{3, 1}, 0.3}}}).pose.position.x, 3.3, 1e-9);
  EXPECT_EQ(east(scene, {.doors = {{{3, 1}, 0.71}}}).pose.position.x, 5.5);
}

TEST(Agent, MeetsAPushedWallWhereItIs) {
  const Move move = east(corridorWith("1"), {.pushes = {{{3, 1}, {1.25, 0}}}});
  EXPECT_NEAR(move.pose.position.x, 4.05, 1e-9);
  EXPECT_EQ(move.contact, (Contact{SurfaceKind::Wall, kIdOfThing}));
}

TEST(Agent, MeetsASpriteWhereItIsAndOnlyIfVisible) {
  const Scene scene = corridorWith(R"({"sprite": {"texture": 1, "solid": true, "width": 0.4}})");
  EXPECT_NEAR(east(scene, {.sprites = {{0, {{5, 1.5}}}}}).pose.position.x, 4.6, 1e-9);
  EXPECT_EQ(east(scene, {.visibility = {{0, false}}}).pose.position.x, 5.5);
}

TEST(Agent, LeavesADoorThatHasClosedOnIt) {
  const Scene scene = corridorWith(R"({"door": 1})");
  const BodyQuery query(scene.world);
  EXPECT_GT(moveAgent(query, {{3.5, 1.5}}, {.ahead = 1}, 0.2).pose.position.x, 4.49);
  EXPECT_LT(moveAgent(query, {{3.5, 1.5}}, {.ahead = -1}, 0.2).pose.position.x, 2.51);
}

TEST(Agent, ThatStandsOnTheFaceOfAWallCannotEnterIt) {
  const Scene scene = corridorWith("1");
  EXPECT_NEAR(moveAgent(BodyQuery(scene.world), {{4, 1.5}}, {.ahead = -3}, 0.2).pose.position.x,
              4.2, 1e-9);
}

TEST(Agent, ThatIsWiderThanItsCorridorStillMovesAlongIt) {
  const Scene scene = corridorWith("{}");
  const Pose to = moveAgent(BodyQuery(scene.world), {{2, 1.5}}, {.ahead = 2}, 0.6).pose;
  EXPECT_NEAR(to.position.x, 4, 1e-9);
}

TEST(Agent, KeepsToItsLevelOnAndUnderABridge) {
  const Scene scene = sceneWith(R"("map": ["bbbbbb", "bbbbbb", "bbbbbb"], "sky": 1,
      "legend": {"b": {"solids": [{"base": 0.75, "top": 1}]}})");
  for (const double eye : {0.5, 1.5}) {
    const Move move = moveAgent(BodyQuery(scene.world), {{0.5, 1.5}, eye}, {.ahead = 4}, 0.2);
    EXPECT_EQ(move.pose.position.x, 4.5);
    EXPECT_EQ(move.pose.z, eye);
  }
}

TEST(Route, HasItsCornersRoundAWallUnlessThatIsPushedAway) {
  const Scene scene = sceneWith(R"("map": [".#.", ".#.", "...", "..."])");
  EXPECT_EQ(cornersOfRoute(BodyQuery(scene.world), {0.5, 0.5}, {2.5, 0.5}, std::nullopt),
            (std::vector<Vec2>{{0.5, 0.5}, {0.5, 2.5}, {2.5, 2.5}, {2.5, 0.5}}));
  const Shot pushed{.pushes = {{{1, 0}, {0, 1}}, {{1, 1}, {0, 1}}}};
  EXPECT_EQ(cornersOfRoute({scene.world, pushed}, {0.5, 0.5}, {2.5, 0.5}, std::nullopt),
            (std::vector<Vec2>{{0.5, 0.5}, {2.5, 0.5}}));
  EXPECT_EQ(cornersOfRoute(BodyQuery(scene.world), {1.5, 0.5}, {2.5, 0.5}, std::nullopt),
            std::nullopt);
}

/// Twelve each of doors, walls, sprites and lights, which change at overlapping times.
Scene busyScene(std::string_view kind) {
  std::string rows = R"("......")";
  std::string keys = R"({"time": 0})";
  for (int i = 0; i < 12; ++i) rows += R"(, ".D#..s")";
  for (int time = 1; time < 40; ++time) {
    const int i = time * 5 % 12;
    keys += fmt::format(
        R"(, {{"time": {0}, "doors": {{"1,{1}": {2}}}, "pushes": {{"2,{1}": [{2}, 0]}},
        "sprites": {{"{3}": {{"y": {4}, "visible": {5}}}}}, "lights": {{"{3}": {{"intensity": {2}}}}}}})",
        time, i + 1, time / 12 % 2 * 0.75, i, time * 7 % 13, time % 5 != 0);
  }
  return sceneWith(fmt::format(
      R"("map": [{}], "player": {{"x": 0.5, "y": 0.5}}, "path": {{"fps": 3, "{}": [{}]}},
      "legend": {{"D": {{"door": 1}}, "s": {{"floor_height": 0.1, "light": {{"radius": 1}},
                  "sprite": {{"texture": 1, "solid": true}}}}}})",
      rows, kind, keys));
}

std::string textOf(const Shot& shot) {
  Json object = Json::object();
  addShot(object, shot);
  return object.text();
}

TEST(PathCursor, ItsChangesAddUpToEachShot) {
  for (const std::string_view kind : {"keyframes", "poses"}) {
    const Scene scene = busyScene(kind);
    PathCursor cursor(scene.path.value(), scene.world);
    Shot sum;
    for (int frame = 0; frame < scene.path.value().size(); ++frame) {
      advanceTo(sum, cursor.advance());
      ASSERT_EQ(textOf(sum), textOf(scene.shot(frame))) << kind << " " << frame;
    }
  }
}

TEST(PathCursor, WhatItHasNearbyStopsABodyAsTheWholeShotDoes) {
  const Scene scene = busyScene("keyframes");
  PathCursor cursor(scene.path.value(), scene.world);
  for (int frame = 0; frame < scene.path.value().size(); ++frame) {
    cursor.advance();
    const Shot whole = scene.shot(frame);
    for (int i = 0; i < 50; ++i) {
      const Vec2 point{0.3 + i % 5 * 1.3, 0.2 + i * 0.25};
      const Shot& nearby = cursor.shotWithin({point - Vec2{0.4, 0.4}, point + Vec2{0.4, 0.4}});
      ASSERT_EQ(clearanceOf({scene.world, nearby}, {point}, 0.4),
                clearanceOf({scene.world, whole}, {point}, 0.4))
          << frame << " " << i;
    }
  }
}

}  // namespace
}  // namespace gridcast::internal::testing
