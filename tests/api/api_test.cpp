// Sees nothing but the public headers and the shared library.

#include <gtest/gtest.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <gridcast/gtest.hpp>
#include <thread>

#include "expect_error.hpp"

namespace {

namespace fs = std::filesystem;
using gridcast::Image;
using gridcast::Scene;
using Samples = std::vector<std::uint8_t>;

/// One pixel of a wall, or from further back the floor on the horizon.
Scene wallWith(const std::string& members) {
  return Scene::parse(R"({"map": [".#"], "textures": ["#102030"], "resolution": [1, 1],
                          "player": {"x": 0.9, "y": 0.5})" +
                      members + "}");
}

class Library : public testing::Test {
 protected:
  void SetUp() override {
    folder_ = testing::TempDir() + "gridcast-api-XXXXXX";
    fs::current_path(mkdtemp(folder_.data()));
  }
  void TearDown() override {
    fs::current_path("/");
    fs::remove_all(folder_);
  }

 private:
  std::string folder_;
};

TEST_F(Library, ListsTheFramesOfAPathWithGaps) {
  const Scene scene = wallWith(R"(, "path": {"poses": [{}, {"frame": 5, "heading": 180}]})");
  EXPECT_EQ(scene.frameCount(), 2);
  EXPECT_EQ(scene.frameNumbers(), (std::vector{0, 5}));
  EXPECT_EQ(scene.renderFrame(0).samples, (Samples{16, 32, 48}));
  EXPECT_EQ(scene.renderFrame(5).samples, (Samples{0x70, 0x70, 0x70}));
  EXPECT_ERROR(scene.renderFrame(1), "no frame 1");
  EXPECT_TRUE(wallWith("").frameNumbers().empty());
}

TEST_F(Library, LoadsAFileWithSettingsAndPathsOfItsOwn) {
  gridcast::writeImage("art/wall.bmp", {1, 1, 3, {7, 8, 9}});
  std::ofstream("art/a.json") << R"({"map": [".#"], "textures": ["wall.bmp"]})";
  const Image image =
      Scene::load("art/a.json", {{"player", R"({"x": 0.9, "y": 0.5})"}, {"resolution", "[2, 1]"}})
          .render();
  EXPECT_EQ(std::tuple(image.width, image.height, image.channels), std::tuple(2, 1, 3));
  EXPECT_EQ(image.samples, (Samples{7, 8, 9, 7, 8, 9}));
}

TEST_F(Library, ThrowsOnlyItsOwnErrorWithTheCause) {
  fs::create_symlink("b.png", "a.png");
  fs::create_symlink("a.png", "b.png");
  const Scene scene = wallWith("");
  const Image image = scene.render();
  EXPECT_ERROR(gridcast::writeImage("a.png", image), "loop");
  EXPECT_ERROR(gridcast::writeImage("a.png/c.png", image), "symbolic links");
  EXPECT_ERROR(gridcast::writeImage("c.txt", image), "unknown image format");
  EXPECT_ERROR(gridcast::readImage("a.png"), "a.png: cannot read");
  EXPECT_ERROR(gridcast::matchesGolden(image, "a.png"), "a.png: cannot read");
  EXPECT_ERROR(Scene::load(std::string(300, 'n')), "too long");
  EXPECT_ERROR(Scene::parse("{"), "line 1");
  EXPECT_ERROR(wallWith(R"(, "fov": 200)"), "/fov");
  EXPECT_ERROR(scene.renderFrom({1.5, 0.5, 0}), "inside the wall");
  EXPECT_ERROR(scene.renderFrom({0.5, 0.5, 1e308 * image.channels}), "finite");
  EXPECT_ERROR(gridcast::compare(image, {2, 2, 3, {}}), "samples");
  EXPECT_ERROR(gridcast::compare(image, image, {.shift = 33}), "shift");
}

TEST_F(Library, RefusesAnImageThatItWouldReadOnlyInPart) {
  std::ofstream("two.ppm") << "P6 1 1 255 abcP6 1 1 255 xyz";
  EXPECT_ERROR(gridcast::readImage("two.ppm"), "after its first");
}

TEST_F(Library, ComparesTheColoursOfWhollyTransparentImages) {
  const Image dark{1, 1, 4, {10, 10, 10, 0}};
  EXPECT_TRUE(gridcast::compare(dark, dark).same);
  EXPECT_FALSE(gridcast::compare(dark, {1, 1, 4, {10, 10, 11, 0}}).same);
}

TEST_F(Library, WritesAndReadsAlpha) {
  const Image image{2, 1, 4, {1, 2, 3, 4, 5, 6, 7, 255}};
  gridcast::writeImage("a.png", image);
  EXPECT_EQ(gridcast::readImage("a.png").samples, image.samples);
}

TEST_F(Library, ComparesUnderEachLimit) {
  const Image a{3, 1, 3, {0, 0, 0, 90, 90, 90, 0, 0, 0}};
  const Image b{3, 1, 3, {0, 0, 0, 0, 0, 0, 90, 90, 90}};
  const gridcast::Difference exact = gridcast::compare(a, b);
  EXPECT_EQ(std::tuple(exact.same, exact.pixels, exact.maxDelta), std::tuple(false, 2, 90));
  EXPECT_FALSE(gridcast::compare(a, b, {.tolerance = 89, .maxPixels = 1}).same);
  for (const gridcast::Limits& limits : std::vector<gridcast::Limits>{{.tolerance = 90},
                                                                      {.maxPixels = 2},
                                                                      {.ignore = {{1, 0, 2, 1}}},
                                                                      {.shift = 1},
                                                                      {.maxPercent = 67},
                                                                      {.perceptual = 0.5}}) {
    EXPECT_TRUE(gridcast::compare(a, b, limits).same);
  }
}

TEST_F(Library, NamesTheOneTestWhoseGoldenIsMissing) {
  const Image image = wallWith("").render();
  EXPECT_PRED_FORMAT2(testing::IsSubstring,
                      "--gtest_filter=Library.NamesTheOneTestWhoseGoldenIsMissing",
                      gridcast::matchesGolden(image, "golden/a.png").message());
  EXPECT_FALSE(fs::exists("golden"));
  fs::rename("gridcast-results/golden/a.actual.png", "a.png");
  EXPECT_TRUE(gridcast::matchesGolden(image, "a.png"));
}

TEST_F(Library, TakesFromTheListOnlyTheLimitsThatAreLeftAtTheirDefaults) {
  gridcast::writeImage("golden/a.png", {1, 1, 3, {10, 10, 10}});
  std::ofstream("golden/gridcast.json") << R"({"limits": {"a": {"tolerance": 5}}})";
  const Image brighter{1, 1, 3, {15, 10, 10}};
  EXPECT_FALSE(gridcast::checkGolden(brighter, "golden/a.png", {.tolerance = 4}).passed);
  EXPECT_TRUE(gridcast::checkGolden(brighter, "golden/a.png", {.shift = 1}).passed);
}

TEST_F(Library, RefusesTwoTestsThatGiveOneGoldenDifferentPictures) {
  const Image dark{1, 1, 3, {10, 10, 10}};
  gridcast::writeImage("golden/a.png", dark);
  EXPECT_TRUE(gridcast::checkGolden(dark, "golden/a.png", {}, {"Dark"}).passed);
  EXPECT_PRED_FORMAT2(
      testing::IsSubstring, "Dark and Light give one golden different pictures",
      gridcast::checkGolden({1, 1, 3, {200, 200, 200}}, "golden/a.png", {}, {"Light"}).message);
}

TEST_F(Library, KeepsAFailureThatTheTestWentOnAfter) {
  const Image right{1, 1, 3, {10, 10, 10}};
  gridcast::writeImage("golden/a.png", right);
  EXPECT_FALSE(gridcast::checkGolden({1, 1, 3, {0, 0, 0}}, "golden/a.png").passed);
  EXPECT_TRUE(gridcast::checkGolden(right, "golden/a.png", {}, {.followsFailure = true}).passed);
  EXPECT_TRUE(fs::exists("gridcast-results/golden/a.actual.png"));
  EXPECT_TRUE(gridcast::checkGolden(right, "golden/a.png").passed);
  EXPECT_FALSE(fs::exists("gridcast-results/golden/a.actual.png"));
}

TEST_F(Library, RecordsTheChecksOfManyThreadsInOneReport) {
  std::vector<std::jthread> threads;
  threads.reserve(8);
  for (int i = 0; i < 8; ++i) {
    threads.emplace_back([i] {
      const std::string golden = "golden/" + std::to_string(i) + ".png";
      EXPECT_FALSE(gridcast::checkGolden({1, 1, 3, {1, 2, 3}}, golden).passed);
    });
  }
  threads.clear();
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "8 cases: there is no golden yet",
                      gridcast::endGoldenChecks(gridcast::Ran::AllTests));
  EXPECT_TRUE(fs::exists("gridcast-results/report.html"));
}

TEST_F(Library, RendersOneSceneOnManyThreads) {
  const std::string json =
      R"({"map": ["1234", "5..6", "7..8", "1234"], "floor": 2, "resolution": [48, 32],
      "sprites": [{"texture": 3, "x": 2.5, "y": 2}], "player": {"x": 1.5, "y": 1.5}})";
  const Scene shared = Scene::parse(json);
  std::vector<Image> images(120);
  const auto poseOf = [](std::size_t index) { return gridcast::Pose{1.5, 2.5, 3.0 * index}; };
  constexpr std::size_t kThreads = 4;
  std::vector<std::jthread> threads;
  for (std::size_t first = 0; first < kThreads; ++first) {
    threads.emplace_back([&, first, copy = shared] {
      for (std::size_t i = first; i < images.size(); i += kThreads)
        images[i] = copy.renderFrom(poseOf(i));
    });
  }
  threads.clear();
  for (std::size_t i = 0; i < images.size(); ++i)
    EXPECT_EQ(images[i].samples, Scene::parse(json).renderFrom(poseOf(i)).samples) << i;
}

Scene corridor() {
  return Scene::parse(R"({"map": ["...#"], "textures": ["#102030"], "floor": "#010203", "fov": 10,
                          "resolution": [1, 3], "wall_scale": 1, "player": {"x": 0.5, "y": 0.5},
                          "path": {"walk": {"goal": [2.5, 0.5], "step": 1}}})");
}

TEST_F(Library, FillsTheCallersPlanes) {
  Samples color(9);
  Samples labels(3);
  std::vector<float> depth(3);
  std::vector<std::int32_t> ids(3);
  corridor().renderInto({color, depth, labels, ids});
  EXPECT_EQ(color, (Samples{0x38, 0x38, 0x38, 0x10, 0x20, 0x30, 1, 2, 3}));
  EXPECT_EQ(labels, (Samples{2, 3, 1}));
  EXPECT_EQ(depth, (std::vector<float>{0.5, 2.5, 0.5}));
  EXPECT_EQ(ids[1], 3);

  corridor().renderFromInto({0.5, 0.5, 0, 0.25, 0}, {.depth = depth});
  EXPECT_EQ(depth, (std::vector<float>{0.75, 2.5, 0.25}));
  EXPECT_ERROR(corridor().renderInto({.color = labels}), "room for 3 values; expected 9");
}

TEST_F(Library, RendersBatchesOnThreads) {
  std::vector<gridcast::FullPose> poses;
  poses.reserve(64);
  for (int row = 0; row < 64; ++row) poses.push_back({row / 32.0, 0.5, 0});
  std::vector<float> depth(3 * poses.size());
  EXPECT_TRUE(corridor().renderBatch(poses, {.depth = depth}, {.threads = 4}));
  for (std::size_t row = 0; row < poses.size(); ++row)
    EXPECT_EQ(depth[3 * row + 1], static_cast<float>(3 - poses[row].x));

  std::fill(depth.begin(), depth.end(), 0);
  EXPECT_FALSE(corridor().renderBatch(poses, {.depth = depth}, {1, [] { return true; }}));
  EXPECT_EQ(std::count(depth.begin(), depth.end(), 0), 3 * 63);
  poses[40].x = 3.5;
  EXPECT_ERROR(corridor().renderBatch(poses, {.depth = depth}), "row 40: the camera is inside");
  EXPECT_EQ(depth[4], 0);
}

TEST_F(Library, GivesAWalksPosesAndActions) {
  const Scene scene = Scene::parse(corridor().toJson());
  EXPECT_EQ(scene.actions(), std::vector(2, gridcast::Action::Forward));
  EXPECT_EQ(scene.move(scene.pose(1), {.ahead = 1}).x, scene.pose(2).x);
  EXPECT_DOUBLE_EQ(scene.move(scene.pose(), {9, 0, -90}, 0.25).x, 2.75);
  EXPECT_EQ(scene.move(scene.pose(), {9, 0, -90}).heading, 270);
  std::vector<float> depth(6);
  EXPECT_TRUE(scene.renderFrames({2, 1}, {.depth = depth}));
  EXPECT_EQ(std::pair(depth[1], depth[4]), std::pair(0.5F, 1.5F));
}

}  // namespace
