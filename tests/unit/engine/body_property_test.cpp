#include <gtest/gtest.h>

#include <algorithm>
#include <array>

#include "base/core/trig.hpp"
#include "engine/bodies/move.hpp"
#include "engine/motion/route.hpp"
#include "support/body_oracle.hpp"

namespace gridcast::internal::testing {
namespace {

constexpr double kEye = 0.5;
constexpr std::array kRadii{0.01, 0.05, 0.2, 0.45};

/// A random world with its query and its oracle.
struct Arena : RandomWorld {
  Arena(std::uint64_t seed, Terrain terrain)
      : RandomWorld(seed, terrain), query(scene.world, shot), oracle(scene.world, shot) {}

  /// Any pose that a shot may have below the tops of the pillars, although its body may overlap
  /// something.
  Pose anyPose() {
    while (true) {
      const Vec2 place = point();
      const double eye = query.groundFor(place, kEye) + kEye;
      if (eye < 1.5 && !query.obstacleToCamera(place, eye)) return {place, eye, between(0, 360)};
    }
  }

  Pose poseWithRoom(double radius) {
    while (true) {
      const Pose pose = anyPose();
      if (clearanceOf(query, pose, 1) > radius + 0.01) return pose;
    }
  }

  /// From very short to longer than the map.
  Step anyStep() {
    constexpr std::array kLengths{0.01, 0.3, 0.3, 1.0, 1.0, 3.0, 3.0, 1e6};
    const double most = kLengths.at(below(kLengths.size()));
    return {between(-most, most), below(2) * between(-most, most), between(-180, 180)};
  }

  BodyQuery query;
  BodyOracle oracle;
};

TEST(BodyQuery, TheNearestObstacleIsThatOfBruteForce) {
  for (int seed = 0; seed < 40; ++seed) {
    Arena arena(seed, Terrain::Flat);
    for (int i = 0; i < 100; ++i) {
      const Vec2 point = arena.point();
      const auto nearest = arena.query.nearestObstacle(point, 0, {kEye}, 0.8);
      const double expected = std::min(0.8, arena.oracle.clearance(point, 0));
      ASSERT_NEAR(nearest.distance, expected, 1e-9) << seed;
      if (nearest.distance == 0.8) continue;
      ASSERT_NEAR(arena.oracle.clearance(point, 0, nearest.contact), expected, 1e-9) << seed;
    }
  }
}

/// Whether a level line has a sample inside a thing, or two neighbours on either side of a panel.
bool meets(const BodyOracle::Thing& thing, Vec3 from, Vec3 to) {
  constexpr int kSamples = 400;
  if (thing.contact.label == SurfaceKind::Sprite || thing.base > from.z || thing.top < from.z ||
      thing.distanceTo(from.map) > length(to.map - from.map))
    return false;
  const auto sample = [&](int i) { return interpolate(from.map, to.map, 1.0 * i / kSamples); };
  const auto side = [&](int i) {
    return cross(thing.corners.back() - thing.corners[0], sample(i) - thing.corners[0]) > 0;
  };
  for (int i = 0; i <= kSamples; ++i) {
    const double distance = thing.distanceTo(sample(i));
    const bool isPanel = thing.corners.size() == 2;
    if (isPanel
            ? distance < length(sample(i) - sample(i - 1)) && side(i) != side(std::max(0, i - 1))
            : distance == 0)
      return true;
  }
  return false;
}

TEST(BodyQuery, ALineMeetsWhatBruteForceFindsOnIt) {
  int free = 0;
  for (int seed = 0; seed < 20; ++seed) {
    Arena arena(seed, Terrain::Pits);
    for (int i = 0; i < 30; ++i) {
      const Vec2 start = arena.poseWithRoom(0).position + Vec2{0.001, 0.002};
      const Vec3 from{start, arena.between(0.05, 0.7)};
      const Vec3 to = from + Vec3{unitVector(arena.between(0, 360)) * 0.6, 0};
      const auto met = arena.query.obstacleBetween(from, to);
      const auto& things = arena.oracle.things();
      const bool isFound = std::any_of(things.begin(), things.end(), [&](const auto& thing) {
        return (!met || thing.contact == met) && meets(thing, from, to);
      });
      ASSERT_EQ(isFound, met.has_value()) << seed << " " << i;
      free += met ? 0 : 1;
    }
  }
  EXPECT_GT(free, 100);
  EXPECT_LT(free, 500);
}

TEST(Agent, NoStepPassesThroughAnything) {
  for (int seed = 0; seed < 60; ++seed) {
    Arena arena(seed, Terrain::Flat);
    const double radius = kRadii.at(seed % kRadii.size());
    for (int i = 0; i < 40; ++i) {
      // Half of them begin too near to something, but on one side of it.
      const Pose from = arena.poseWithRoom(i % 2 * radius / 2);
      const Pose to = moveAgent(arena.query, from, arena.anyStep(), radius).pose;
      ASSERT_TRUE(arena.oracle.connects(from.position, to.position)) << seed << " " << i;
    }
  }
}

TEST(Agent, ComesNoNearerToAnythingThanItsRadiusOrThanItWas) {
  for (int seed = 0; seed < 60; ++seed) {
    Arena arena(seed, Terrain::Pits);
    const double radius = kRadii.at(seed % kRadii.size());
    Pose pose = arena.poseWithRoom(0.05);
    for (int i = 0; i < 60; ++i) {
      const double before = clearanceOf(arena.query, pose, radius);
      pose = moveAgent(arena.query, pose, arena.anyStep(), radius).pose;
      ASSERT_GE(arena.oracle.clearance(pose.position, pose.z - kEye), before - 1e-6)
          << seed << " " << i;
    }
  }
}

TEST(Agent, ReportsTheFirstThingOnItsLine) {
  constexpr double kRadius = 0.2;
  int contacts = 0;
  for (int seed = 0; seed < 20; ++seed) {
    Arena arena(seed, Terrain::Flat);
    for (int i = 0; i < 15; ++i) {
      const Pose from = arena.poseWithRoom(kRadius);
      const Move move = moveAgent(arena.query, from, {.ahead = 1}, kRadius);
      const Vec2 way = unitVector(from.heading);
      // A stride is half a radius long at most, so it may graze a corner by this much unnoticed.
      constexpr double kGraze = 0.01;
      double reached = 0;
      while (reached < 1 &&
             arena.oracle.clearance(from.position + way * reached, 0) > kRadius - kGraze)
        reached += 0.02;
      ASSERT_TRUE(move.contact || reached >= 1) << seed << " " << i;
      if (!move.contact) continue;
      double nearest = kInfinity;
      for (int k = 0; k * 0.02 <= reached + kRadius / 2; ++k)
        nearest = std::min(
            nearest, arena.oracle.clearance(from.position + way * (k * 0.02), 0, move.contact));
      ASSERT_LT(nearest, kRadius + kGraze) << seed << " " << i;
      ++contacts;
    }
  }
  EXPECT_GT(contacts, 100);
}

/// Whether a move of a tenth brings no thing within the radius, or nearer than it is.
bool leadsAway(const BodyOracle& oracle, const Pose& pose, double radius) {
  const auto& things = oracle.things();
  return std::all_of(things.begin(), things.end(), [&](const BodyOracle::Thing& thing) {
    const double now = thing.distanceTo(pose.position);
    if (thing.top <= 0 || now > radius + 0.1) return true;
    const auto isFurther = [&](double ahead) {
      const double then = thing.distanceTo(pose.position + unitVector(pose.heading) * ahead);
      const bool isInSprite = length(pose.position - thing.corners[0]) < thing.radius - 0.01;
      return isInSprite || then > std::min(now, radius);
    };
    return isFurther(0.001) && isFurther(0.05) && isFurther(0.1);
  });
}

TEST(Agent, ThatOverlapsSomethingCanTakeEveryWayOut) {
  int insides = 0;
  for (int seed = 0; seed < 100; ++seed) {
    Arena arena(seed, Terrain::Flat);
    for (int i = 0; i < 100; ++i) {
      const double radius = 0.2 * (1 + i % 3);
      const Pose from = arena.anyPose();
      const double clearance = clearanceOf(arena.query, from, radius);
      if (clearance == radius || !leadsAway(arena.oracle, from, radius)) continue;
      insides += clearance == 0 ? 1 : 0;
      const Pose to = moveAgent(arena.query, from, {.ahead = 0.1}, radius).pose;
      ASSERT_GT(length(to.position - from.position), 0.05) << seed << " " << i;
    }
  }
  EXPECT_GT(insides, 300);
}

TEST(Agent, IsNeverStuckWhereItsOwnStepsHaveLed) {
  for (int seed = 0; seed < 60; ++seed) {
    Arena arena(seed, Terrain::Pits);
    Pose pose = arena.poseWithRoom(0.3);
    for (int i = 0; i < 40; ++i) {
      pose = moveAgent(arena.query, pose, arena.anyStep(), 0.2).pose;
      double furthest = 0;
      for (Pose from = pose; furthest < 0.05 && from.heading < pose.heading + 360;
           from.heading += 15)
        furthest =
            length(moveAgent(arena.query, from, {.ahead = 0.1}, 0.2).pose.position - pose.position);
      ASSERT_GE(furthest, 0.05) << seed << " " << i;
    }
  }
}

/// Steers for one point of a route after another, each time by the best of a few headings.
Pose follow(const BodyQuery& query, Pose pose, const Tracks& tracks, double end, double radius) {
  constexpr double kSeconds = 0.05;
  for (int i = 1; (i - 1) * kSeconds < end + 0.5; ++i) {
    const Vec2 point{tracks.x.at(i * kSeconds), tracks.y.at(i * kSeconds)};
    const Pose from = pose;
    const Vec2 way = point - from.position;
    for (const double aside : {0, -30, 30, -60, 60}) {
      if (length(pose.position - point) < 1e-6) break;
      const Pose turned{from.position, from.z, angleOf(way) + aside};
      const Pose to = moveAgent(query, turned, {length(way) * unitVector(aside).x}, radius).pose;
      if (length(to.position - point) < length(pose.position - point)) pose = to;
    }
  }
  return pose;
}

void expectAgentsToFollowRoutes(Terrain terrain) {
  int routes = 0;
  for (int seed = 0; seed < 150; ++seed) {
    Arena arena(seed, terrain);
    for (auto& door : arena.shot.doors) door.second = 1;
    const double radius = 0.19 * arena.scene.world.shorterCellSide();
    const Pose from = arena.poseWithRoom(0.3);
    const Vec2 goal = arena.poseWithRoom(0.3).position;
    Route route(arena.query, from.position, from.z);
    if (!route.continueTo(goal)) continue;
    ++routes;
    const Route::Course course = route.walk({.pose = from}, 1);
    const Pose end =
        follow(arena.query, {from.position, from.z}, course.tracks, course.end, radius);
    EXPECT_LT(length(end.position - goal), radius) << seed;
  }
  EXPECT_GT(routes, 50);
}

TEST(Agent, FollowsEveryRouteOnFlatGround) { expectAgentsToFollowRoutes(Terrain::Flat); }
TEST(Agent, FollowsEveryRouteOverStairs) { expectAgentsToFollowRoutes(Terrain::Stairs); }
TEST(Agent, FollowsEveryRoutePastPits) { expectAgentsToFollowRoutes(Terrain::Pits); }

}  // namespace
}  // namespace gridcast::internal::testing
