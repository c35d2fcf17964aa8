#include <gtest/gtest.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "base/core/hash.hpp"
#include "base/core/trig.hpp"
#include "engine/render/renderer.hpp"
#include "support/oracle.hpp"
#include "support/random_scene.hpp"
#include "support/support.hpp"

namespace gridcast::internal::testing {
namespace {

TEST(Property, GridSteppingFindsTheNearestOfAllFacesAndNoRayEscapes) {
  for (int seed = 0; seed < 200; ++seed) {
    const Scene scene = parseScene(randomScene(seed, Features::Walls));
    const std::vector<ProbedColumn> columns = probe(scene.world, scene.lens, scene.shot());
    for (int x = 0; x < scene.lens.resolution.width; ++x) {
      ASSERT_EQ(columns[x].walls.size(), 1) << "seed " << seed << ", column " << x;
      const ProbeHit& hit = columns[x].walls[0];
      const Oracle::Surface expected = Oracle(scene).crossings(x).at(0);
      ASSERT_TRUE(scene.world.idOf(hit.cell) == expected.id && hit.face == expected.face &&
                  std::abs(hit.distance / expected.distance - 1) < 1e-10 &&
                  std::abs(hit.u - expected.u) < 1e-10)
          << "seed " << seed << ", column " << x;
    }
  }
}

bool agrees(const View& view, int x, int y, const Oracle::Pixel& expected) {
  const auto depth = static_cast<double>(view.surfaces.depth.at(x, y));
  return view.surfaces.kinds.at(x, y) == expected.surface.kind &&
         view.surfaces.ids.at(x, y) == expected.surface.id &&
         view.image.colorAt(x, y) == expected.color &&
         (depth == expected.depth || std::abs(depth / expected.depth - 1) < 1e-6);
}

TEST(Property, EveryPixelIsWhatARayThroughAllSurfacesSees) {
  int checked = 0;
  int skipped = 0;
  for (int seed = 0; seed < 150; ++seed) {
    const Scene scene = parseScene(randomScene(seed, Features::Surfaces));
    const View view = look(scene);
    const Oracle oracle(scene);
    for (int x = seed % 3; x < scene.lens.resolution.width; x += 3) {
      for (int y = 0; y < scene.lens.resolution.height; ++y) {
        // The geometry rounds edges to 1/65536 pixel, and the painters work in floats.
        const Oracle::Pixel expected = oracle.pixel(x, y + 0.5);
        const bool onEdge = expected.onTexelEdge ||
                            expected.surface.id != oracle.pixel(x, y + 0.5 + 0x1p-16).surface.id;
        ++(onEdge ? skipped : checked);
        ASSERT_TRUE(onEdge || agrees(view, x, y, expected))
            << "seed " << seed << ", pixel " << x << ", " << y;
      }
    }
  }
  EXPECT_LT(skipped, checked / 50);
}

TEST(Property, ARowOnTheHorizonIsAsFarAsWhatItShows) {
  int floors = 0;
  for (int seed = 0; seed < 60; ++seed) {
    Scene scene = parseScene(randomScene(seed, Features::Surfaces));
    scene.still.value().pose.pitch = 0;
    scene.lens.resolution.height = 3;
    const View view = look(scene);
    const Oracle oracle(scene);
    for (int x = 0; x < scene.lens.resolution.width; ++x) {
      if (view.surfaces.kinds.at(x, 1) != SurfaceKind::Floor) continue;
      ++floors;
      const double depth = oracle.pixel(x, 1.5).depth;
      ASSERT_NEAR(static_cast<double>(view.surfaces.depth.at(x, 1)) / depth, 1, 1e-6)
          << "seed " << seed << ", column " << x;
    }
  }
  EXPECT_GT(floors, 200);
}

TEST(Property, EverySimdTargetPaintsTheReferencePixels) {
  for (int seed = 0; seed < 150; ++seed) {
    const Scene scene = parseScene(randomScene(seed, Features::Everything));
    const Image reference = Renderer(scene.world, scene.lens, Simd::Reference).render(scene.shot());
    for (const Simd target : supportedSimd()) {
      Renderer renderer(scene.world, scene.lens, target);
      ASSERT_EQ(renderer.simd(), target);
      ASSERT_TRUE(renderer.render(scene.shot()).bytes() == reference.bytes())
          << "seed " << seed << ", " << nameOf(target);
    }
  }
}

bool areSame(const Surfaces& a, const Surfaces& b) {
  return a.depth.values() == b.depth.values() && a.kinds.values() == b.kinds.values() &&
         a.ids.values() == b.ids.values() && a.faces.values() == b.faces.values();
}

TEST(Property, EverySimdTargetGivesTheReferenceSurfaces) {
  for (int seed = 0; seed < 100; ++seed) {
    auto json = nlohmann::json::parse(randomScene(
        seed, Features::Everything, seed % 2 == 0 ? Additions::None : Additions::SolidsAndLight));
    json["supersample"] = 1;
    // Rows on the horizon, points on grid lines, and more than one section and band.
    if (seed % 3 == 0) json["player"].update({{"pitch", 0}, {"heading", 45 * seed}});
    if (seed % 5 == 0) json["resolution"] = {200 + seed, 67};
    const Scene scene = parseScene(json.dump());
    const View reference = look(scene, {}, Simd::Reference);
    for (const Simd target : supportedSimd()) {
      ASSERT_TRUE(areSame(look(scene, {}, target).surfaces, reference.surfaces))
          << "seed " << seed << ", " << nameOf(target);
    }
  }
}

void expectReferencePixelsOnThreads(const Scene& scene, int seed) {
  const Image reference = Renderer(scene.world, scene.lens, Simd::Reference).render(scene.shot());
  for (const Simd target : supportedSimd()) {
    Renderer renderer(scene.world, scene.lens, target);
    Image image(renderer.size(), PixelFormat::Rgb8);
    Buffer scratch;
    renderer.aim(scene.shot(), Threads(3));
    renderer.fill({0, image.size().height}, {planeOf(image)}, scratch);
    EXPECT_TRUE(image.bytes() == reference.bytes()) << "seed " << seed << ", " << nameOf(target);
  }
}

TEST(Property, SectionsCastOnThreadsJoinUpAndMagnifiedWallsKeepTheirTexels) {
  for (int seed = 0; seed < 24; ++seed) {
    Scene scene = parseScene(randomScene(seed, Features::Everything));
    scene.lens.resolution = {2 * kSectionWidth - 6 + seed, 130};
    scene.lens.supersample = 1 + seed % 8 / 7;
    scene.lens.wallScale = 150 + 40 * seed;
    expectReferencePixelsOnThreads(scene, seed);
  }
}

TEST(Property, EverySimdTargetPaintsCrispTexelsOfAnySize) {
  for (int seed = 0; seed < 40; ++seed) {
    auto json = nlohmann::json::parse(randomScene(
        seed, Features::Everything, seed % 2 == 0 ? Additions::None : Additions::SolidsAndLight));
    json.merge_patch({{"filter", "crisp"}, {"supersample", 1}, {"wall_scale", 10 + 15 * seed}});
    expectReferencePixelsOnThreads(parseScene(json.dump()), seed);
  }
}

TEST(Property, ColumnsOfManySpansAreBatchedWithoutLoss) {
  for (int seed = 0; seed < 2; ++seed) {
    std::string map;
    for (int y = 0; y < 70; ++y) {
      map += y == 0 ? "\"" : ",\"";
      for (int x = 0; x < 70; ++x) map += ".,ab"[hashAt(seed, x, y) % 4];
      map += '"';
    }
    const Scene scene =
        sceneWith(R"("map": [)" + map + R"(], "sky": 1, "resolution": [150, 400], "wall_scale": 500,
      "legend": {",": {"floor": 2}, "a": {"wall": 3, "height": 0.2}, "b": {"wall": 4, "height": 0.3}},
      "textures": null, "player": {"x": 1.5, "y": 1.5, "z": 6, "heading": 40, "pitch": -22},
      "filter": ")" +
                  (seed == 0 ? "nearest" : "smooth") + '"');
    const RayTable table(scene.lens, scene.shot().fov);
    ASSERT_GT(Frame(scene.world, table, scene.shot(), Threads(1)).opaqueSpans(75).size(), 50);
    expectReferencePixelsOnThreads(scene, seed);
  }
}

TEST(Property, AReusedRendererFillsAnyRowsOfAnyPlanesAndNothingElse) {
  constexpr float kUntouched = -1;
  for (int seed = 0; seed < 50; ++seed) {
    const Scene scene = parseScene(randomScene(seed, Features::Everything));
    const View whole = look(scene);
    const auto [width, height] = scene.lens.resolution;
    Renderer renderer(scene.world, scene.lens, bestSimd());
    Shot other = scene.shot();
    other.fov /= 2;
    static_cast<void>(renderer.render(other));

    const Rows rows{height / 3, height};
    Raster<float> padded({width + 1, rows.count()}, kUntouched);
    Buffer scratch;
    renderer.aim(scene.shot());
    renderer.fill(rows, {.depth = {padded.values().data(), width + std::size_t{1}, rows.top}},
                  scratch);
    for (int y = rows.top; y < rows.bottom; ++y) {
      for (int x = 0; x <= width; ++x)
        ASSERT_EQ(padded.at(x, y - rows.top),
                  x < width ? whole.surfaces.depth.at(x, y) : kUntouched)
            << seed;
    }
    ASSERT_TRUE(renderer.render(scene.shot()).bytes() == whole.image.bytes()) << seed;
  }
}

TEST(Property, TheFixesAgree) {
  for (int seed = 0; seed < 100; ++seed) {
    Scene scene = parseScene(randomScene(seed, Features::Walls));
    const auto under = [&](Fisheye fisheye) {
      scene.lens.fisheye = fisheye;
      scene.lens.resolution = {480, 1080};
      return probe(scene.world, scene.lens, scene.shot());
    };
    const auto exact = under(Fisheye::Perpendicular);
    const auto cosine = under(Fisheye::Cosine);
    const auto calibrated = under(Fisheye::Calibrated);
    for (std::size_t x = 0; x < exact.size(); ++x) {
      const double height = exact[x].walls[0].height;
      ASSERT_NEAR(cosine[x].walls[0].height / height, 1, 1e-12) << seed;
      ASSERT_TRUE(height > 1080 || std::abs(calibrated[x].walls[0].height - height) < 1) << seed;
    }
  }
}

TEST(Property, AMapTurnedWithItsCameraGivesTheSameHits) {
  for (int seed = 0; seed < 100; ++seed) {
    const Scene scene = parseScene(randomScene(seed, Features::Walls));
    const auto [width, height] = scene.world.map.size();
    World turned = scene.world;
    turned.map = Raster<TileId>({height, width});
    std::swap(turned.cellSize.x, turned.cellSize.y);
    for (int id = 0; id < width * height; ++id)
      turned.map.at(height - 1 - id / width, id % width) = scene.world.map.values()[id];
    Shot shot = scene.shot();
    shot.pose.position = {height * scene.world.cellSize.y - shot.pose.position.y,
                          shot.pose.position.x};
    shot.pose.heading = wrapDegrees(shot.pose.heading + 90);

    const auto before = probe(scene.world, scene.lens, scene.shot());
    const auto after = probe(turned, scene.lens, shot);
    for (std::size_t x = 0; x < before.size(); ++x) {
      const ProbeHit& a = before[x].walls[0];
      const ProbeHit& b = after[x].walls[0];
      ASSERT_TRUE((b.cell == Cell{height - 1 - a.cell.y, a.cell.x}) &&
                  b.face == kSides[(static_cast<std::size_t>(a.face) + 1) % 4] &&
                  std::abs(b.u - a.u) < 1e-10 && std::abs(b.height / a.height - 1) < 1e-10)
          << "seed " << seed << ", column " << x;
    }
  }
}

TEST(Property, NoRayEscapesFromGridLinesAndCorners) {
  // The walls of this diamond touch only at their corners.
  Scene scene = sceneWith(
      R"("map": ["...#...", "..#.#..", ".#...#.", "#.....#", ".#...#.", "..#.#..", "...#..."],
                             "projection": "angular", "fisheye": "none", "fov": 360, "resolution": [48, 1])");
  Shot shot = scene.shot();
  for (int place = 0; place < 144; ++place) {
    shot.pose.position = Vec2{2, 2} + Vec2{1.0 * (place % 12), std::floor(place / 12.0)} / 4;
    for (const ProbedColumn& column : probe(scene.world, scene.lens, shot))
      ASSERT_EQ(column.walls.size(), 1) << place;
  }
}

}  // namespace
}  // namespace gridcast::internal::testing
