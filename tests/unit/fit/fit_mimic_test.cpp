#include <gtest/gtest.h>

#include <cmath>

#include "fit/mimic.hpp"
#include "fit/settings.hpp"
#include "scenes/reader/scene_reader.hpp"
#include "support/support.hpp"

namespace gridcast::internal::fit {
namespace {

Observation blankViewOf(const Scene& scene) {
  return {.world = scene.world, .shot = scene.shot(), .screenshot = Bitmap(scene.lens.resolution)};
}

/// The east wall is 1.5 away. Column 0 is sampled at its left edge, so its ray is 30 degrees aside.
Mimic::Slice firstColumnWith(const Faults& faults, double wallScale = 60) {
  static const Scene scene = testing::sceneWith("");
  const Observation observed = blankViewOf(scene);
  const Guess guess{{.fov = 60, .wallScale = wallScale, .sampleAt = {0, 0.5}}, faults};
  return Mimic(observed, guess).slice(0);
}

TEST(Mimic, AWallIsAsTallAsTheScaleOverItsDepth) {
  const Mimic::Slice slice = firstColumnWith({});
  EXPECT_NEAR(slice.hit.depth, 1.5, 1e-12);
  EXPECT_EQ(slice.hit.face, Face::West);
  EXPECT_EQ(slice.rows.top, 12);
  EXPECT_EQ(slice.rows.bottom, 52);
}

TEST(Mimic, EachFaultOfDistanceGivesItsOwnDepth) {
  const double cosine = std::sqrt(3) / 2;
  EXPECT_NEAR(firstColumnWith({.fix = FisheyeFix::Never}).hit.depth, 1.5 / cosine, 1e-12);
  EXPECT_NEAR(firstColumnWith({.fix = FisheyeFix::Twice}).hit.depth, 1.5 * cosine, 1e-12);
  EXPECT_EQ(firstColumnWith({.wholeDistance = WholeDistance::AfterFix}).hit.depth, 1);
  EXPECT_NEAR(firstColumnWith({.wholeDistance = WholeDistance::BeforeFix}).hit.depth, cosine,
              1e-12);
}

TEST(Mimic, AMirroredViewSendsTheFirstRayToTheRight) {
  EXPECT_EQ(firstColumnWith({}).hit.cell, (Cell{4, 1}));
  EXPECT_EQ(firstColumnWith({.mirrorsView = true}).hit.cell, (Cell{4, 3}));
}

TEST(Mimic, ASqueezedTextureSpansTheScreenAndNotTheWall) {
  EXPECT_NEAR(firstColumnWith({}, 192).vPerRow, 1.0 / 128, 1e-12);
  EXPECT_NEAR(firstColumnWith({.clipping = Clipping::Squeezed}, 192).vPerRow, 1.0 / 64, 1e-12);
}

TEST(Mimic, FloorsBendOnlyWithAWrongFixOfTheirOwn) {
  // A unit of depth is a unit ahead, or a unit along the ray if the floor is not corrected.
  EXPECT_NEAR(firstColumnWith({.fix = FisheyeFix::Never}).hit.perDepth.x, 1, 1e-12);
  EXPECT_NEAR(firstColumnWith({.floorFix = FisheyeFix::Never}).hit.perDepth.x, std::sqrt(3) / 2,
              1e-12);
}

Conventions randomConventions(std::uint64_t seed) {
  int draws = 0;
  const auto between = [&](double least, double most) {
    return least + (most - least) * randomAt(seed, ++draws, 0);
  };
  const auto flip = [&] { return between(0, 1) < 0.5; };
  Conventions conventions{.offset = {between(-0.4, 0.4), between(-0.4, 0.4)},
                          .turn = between(0, 360),
                          .fov = between(50, 100),
                          .wallScale = between(60, 180),
                          .projection = flip() ? Projection::Planar : Projection::Angular,
                          .sampleAt = {flip() ? 0 : 0.5, flip() ? 0 : 0.5},
                          .wallHeights = flip() ? WallHeights::Exact : WallHeights::Whole,
                          .texelColumns = static_cast<TexelColumns>(seed % 3),
                          .turnsNames = flip(),
                          .rounding = flip() ? Rounding::Nearest : Rounding::Down,
                          .floorFlips = {flip(), flip(), flip()}};
  for (const Facet facet : kShadedFacets)
    conventions.gains[facet] = std::floor(between(4, 11)) / 10;
  if (flip()) conventions.rayStep = 0.02;
  if (flip())
    conventions.fog = Fog{
        .end = between(4, 12), .curve = static_cast<FogCurve>(seed % 4), .coversLevels = flip()};
  return conventions;
}

// The real renderer gets the conventions as scene keys, so this also checks `settingsOf`.
TEST(Mimic, WithNoFaultItDrawsWhatTheRendererDraws) {
  const std::string level = R"({
    "map": ["########", "#......#", "#.#..#.#", "#......#", "#....#.#", "#.#....#", "########"],
    "textures": {"a": {"pattern": "brick"}, "b": {"pattern": "checker"}, "c": {"pattern": "stone"}},
    "legend": {"#": {"wall": {"north": "a", "east": "b", "south": "c", "west": "a"}}},
    "floor": "c", "ceiling": "a", "side_shade": 1, "resolution": [160, 120],
    "player": {"x": 3.5, "y": 3.5, "heading": 0}})";
  const Scene bare = testing::parseScene(level);
  const Observation observed = blankViewOf(bare);
  ByFacet<std::int64_t> shown;
  shown.values.fill(1000);
  ImageCache cache(bestSimd());
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    const Guess guess{randomConventions(seed)};
    Document fitted = Document::parseScene(level, {"scene"});
    for (const auto& [key, value] : settingsOf(guess, shown, observed, fitted.root()))
      fitted.set(key, value.text(), "the test");
    const Image real = testing::look(readScene(fitted, {}, cache)).image;
    const Bitmap mimicked = Mimic(observed, guess).draw();
    int different = 0;
    for (int y = 0; y < mimicked.height(); ++y) {
      for (int x = 0; x < mimicked.width(); ++x)
        different += mimicked.at(x, y) == real.colorAt(x, y) ? 0 : 1;
    }
    // The renderer works in single precision, so it may take the other texel at a border.
    EXPECT_LE(different, 20) << "seed " << seed;
  }
}

}  // namespace
}  // namespace gridcast::internal::fit
