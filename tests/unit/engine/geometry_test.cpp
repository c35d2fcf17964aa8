#include <gtest/gtest.h>

#include "engine/geometry/geometry.hpp"
#include "support/support.hpp"

namespace gridcast::internal::testing {
namespace {

std::vector<Hit> hitsOn(const Geometry& geometry, const Ray& ray, double reach = 100) {
  std::vector<Hit> hits;
  geometry.trace(ray, reach, [&](const Hit& hit) {
    hits.push_back(hit);
    return reach;
  });
  return hits;
}

TEST(Geometry, AHitSaysAllAboutItsSolid) {
  const Scene scene =
      sceneWith(R"("map": ["...", ".L.", "..."], "cell_size": [2, 4], "player": {"x": 1, "y": 1},
                                   "legend": {"L": {"wall": "#ff0000", "height": 0.5}})");
  for (const Vec2 normal : {Vec2{-1, 0}, {1, 0}, {0, -1}, {0, 1}}) {
    const Vec2 toSide = normal * Vec2{1, 2};
    const Vec2 middle{3, 6};
    const std::vector<Hit> hits =
        hitsOn(Geometry(scene.world), {middle + toSide * 1.5, toSide * -0.25});
    ASSERT_EQ(hits.size(), 1);
    const Hit& hit = hits[0];
    EXPECT_EQ(std::tuple(hit.steps, hit.exit, hit.base, hit.top, hit.u),
              std::tuple(2, 10, 0, 0.5, 0.5));
    EXPECT_TRUE(hit.normal == normal && hit.point == middle + toSide);
    EXPECT_EQ(hit.textureWidth, normal.x == 0 ? 2 : 4);
    EXPECT_EQ(scene.world.textures[hit.material.side].at(0, 0).r, normal.x == 0 ? 191 : 255);
  }
}

TEST(Geometry, TellsHowARayEntersEachSolidAndStopsAtItsReach) {
  const Scene scene = sceneWith(R"("map": ["##.#."], "player": {"x": 2.5, "y": 0.5})");
  const Ray ray{{0.5, 0.5}, {1, 0}};
  const std::vector<Hit> hits = hitsOn(Geometry(scene.world), ray);
  ASSERT_EQ(hits.size(), 3);
  EXPECT_TRUE(hits[0].entry == Entry::AtOrigin && hits[1].entry == Entry::FromNeighbour &&
              hits[2].entry == Entry::ThroughSide);
  EXPECT_EQ(hitsOn(Geometry(scene.world), ray, 2.5).size(), 2);
}

TEST(Geometry, ADoorIsHitOnlyWhereItIsShut) {
  const Scene scene =
      sceneWith(R"("map": [".D."], "legend": {"D": {"door": 1}}, "player": {"x": 0.5, "y": 0.5})");
  const DoorStates ajar{{{1, 0}, 0.5}};
  EXPECT_EQ(hitsOn(Geometry(scene.world), {{0.5, 0.25}, {1, 0}}).at(0).steps, 1);
  EXPECT_TRUE(hitsOn({scene.world, ajar, {}}, {{0.5, 0.25}, {1, 0}}).empty());
  EXPECT_EQ(hitsOn({scene.world, ajar, {}}, {{0.5, 0.75}, {1, 0}}).at(0).u, 0.25);
}

}  // namespace
}  // namespace gridcast::internal::testing
