#include <fmt/format.h>
#include <gtest/gtest.h>

#include <array>
#include <cmath>

#include "base/core/hash.hpp"
#include "base/core/trig.hpp"
#include "engine/render/renderer.hpp"
#include "support/oracle.hpp"
#include "support/random_scene.hpp"
#include "support/solid_oracle.hpp"
#include "support/support.hpp"

namespace gridcast::internal::testing {
namespace {

/// One cell in the open, whose solids have few planes and heights to choose from, and a colour
/// each.
Scene crowdedCell(int seed) {
  constexpr std::array kFootprints{R"("polygon": [[0, 1], [1, 0], [1, 1]])",
                                   R"("polygon": [[0.1, 0.9], [0.7, 0.3], [0.9, 0.9]])",
                                   R"("panel": [[0.2, 0.8], [0.8, 0.2]])",
                                   R"("panel": [[0.9, 0.1], [0.3, 0.7]])",
                                   R"("panel": [[0.5, 0.1], [0.5, 0.8]])",
                                   R"("panel": [[0.2, 0.5], [0.9, 0.5]])",
                                   R"("box": [0.5, 0.2, 1, 1])",
                                   R"("box": [0, 0, 0.5, 0.5])",
                                   R"("circle": [0.5, 0.5, 0.3])"};
  constexpr std::array kStructures{"", "", R"("wall": "#ffffff", "height": 0.6,)",
                                   R"("door": "#ffffff",)"};
  int drawn = 0;
  const auto pick = [&](const auto& choices) {
    return choices[hashAt(seed, drawn++, 0) % choices.size()];
  };
  std::string solids;
  for (int i = 1; i <= 5; ++i) {
    const char* footprint = pick(kFootprints);
    const double base = pick(std::array{0.0, 0.0, 0.3});
    const double top = pick(std::array{0.45, 0.6, 0.6, 0.9});
    solids += fmt::format(R"({}{{{}, "base": {}, "top": {}, "wall": "#{:02x}0000"}})",
                          i > 1 ? "," : "", footprint, base, top, 40 * i);
  }
  const char* structure = pick(kStructures);
  const double cell = pick(std::array{1.0, 0.7, 1.3});
  const double eye = pick(std::array{0.1, 0.5, 1.6});
  const double heading = 360 * randomAt(seed, drawn, 0);
  const Vec2 place = (Vec2{2.5, 2.5} - unitVector(heading) * 1.7) * cell;
  return parseScene(fmt::format(
      R"({{"map": [".....", ".....", "..?..", ".....", "....."], "legend": {{"?": {{{} "solids": [{}]}}}},
      "cell_size": {}, "wall_height": 1, "sky": "#0000ff", "side_shade": 1, "resolution": [40, 60], "fov": 50,
      "player": {{"x": {}, "y": {}, "z": {}, "heading": {}, "pitch": {}}}}})",
      structure, solids, cell, place.x, place.y, eye, heading, eye > 1 ? -30 : 0));
}

TEST(FacesProperty, OfCoincidingFacesTheLaterShowsFromEverySide) {
  int checked = 0;
  for (int seed = 0; seed < 120; ++seed) {
    const Scene scene = crowdedCell(seed);
    const Shot shot = scene.shot();
    const Image image = Renderer(scene.world, scene.lens, bestSimd()).render(shot);
    const Oracle lens(scene);
    const SolidOracle oracle(scene.world, shot);
    const auto textureAt = [&](int x, double y) {
      const auto meeting = oracle.firstOn({shot.pose.position, shot.pose.z}, lens.sightAt(x, y));
      return meeting ? meeting->texture : kNoTexture;
    };
    for (int i = seed % 7; i < static_cast<int>(image.size().area()); i += 7) {
      const auto [y, x] = std::div(i, image.size().width);
      const TextureId texture = textureAt(x, y + 0.5);
      if (texture == kNoTexture || texture != textureAt(x, y + 0.5 + 0x1p-16)) continue;
      ++checked;
      ASSERT_EQ(image.colorAt(x, y), scene.world.textures[texture].at(0, 0))
          << "seed " << seed << ", pixel " << x << ", " << y;
    }
  }
  EXPECT_GT(checked, 5000);
}

/// Slides each wall by next to nothing, if it has an open neighbour to slide into.
Pushes slightestPushes(const World& world) {
  Pushes pushes;
  for (int id = 0; id < static_cast<int>(world.map.size().area()); ++id) {
    const Cell cell = world.cellOf(id);
    // A wall rightly comes out before a solid that was flush with it.
    if (world.tileAt(cell).structure != Structure::Wall || !world.tileAt(cell).solids.empty())
      continue;
    for (const Face face : kSides) {
      const Cell next = beyond(cell, face);
      if (world.contains(next) && world.tileAt(next).structure == Structure::Open)
        pushes[cell] = toVec2(outwardsFrom(face)) * 1e-9;
    }
  }
  return pushes;
}

TEST(FacesProperty, WallsThatHaveBarelySlidLookAsTheyDid) {
  for (int seed = 0; seed < 100; ++seed) {
    Scene scene = parseScene(randomScene(seed, Features::Everything, Additions::SolidsAndLight));
    scene.world.illumination = {};  // The edges of their shadows are found another way.
    // Wide strips and marching rays misplace a wall's parts in two cells, each in its own way.
    scene.lens.rays.reset();
    scene.lens.rayStep.reset();
    scene.lens.minimap = false;
    Renderer renderer(scene.world, scene.lens, bestSimd());
    Shot shot = scene.shot();
    shot.pushes.clear();
    const Image before = renderer.render(shot);
    shot.pushes = slightestPushes(scene.world);
    ASSERT_TRUE(renderer.render(shot).bytes() == before.bytes()) << "seed " << seed;
  }
}

}  // namespace
}  // namespace gridcast::internal::testing
