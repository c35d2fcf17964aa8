// Uses each name in the headers of release 1.1. A later release must compile and pass it unchanged.

#include <gtest/gtest.h>
#include <unistd.h>

#include <fstream>
#include <gridcast/gridcast.hpp>
#include <gridcast/gtest.hpp>

namespace {

class LibraryOfRelease11 : public testing::Test {
 protected:
  using Bytes = std::vector<std::uint8_t>;

  // The one pixel shows the wall to the east, whose west face is at x = 2.
  static constexpr std::string_view kCorridor = R"({
    "map": ["###", "#.2", "###"], "textures": ["#405060", "#102030"], "resolution": [1, 1],
    "player": {"x": 1.75, "y": 1.5}, "path": {"poses": [{}, {"frame": 3, "x": 1.5}]}})";

  void SetUp() override {
    folder_ = testing::TempDir() + "gridcast-release-XXXXXX";
    std::filesystem::current_path(mkdtemp(folder_.data()));
  }
  void TearDown() override {
    std::filesystem::current_path("/");
    std::filesystem::remove_all(folder_);
  }

 private:
  std::string folder_;
};

TEST_F(LibraryOfRelease11, LoadsAndDescribesAScene) {
  std::ofstream("corridor.json") << kCorridor;
  const std::vector<gridcast::Setting> settings{{"resolution", "[4, 2]"}};
  EXPECT_EQ(gridcast::Scene::load("corridor.json").width(), 1);
  EXPECT_EQ(gridcast::Scene::load("corridor.json", {{"resolution", "[4, 2]"}}).width(), 4);
  EXPECT_EQ(gridcast::Scene::parse(kCorridor, ".").height(), 1);
  EXPECT_EQ(gridcast::Scene::parse(kCorridor, ".", settings).height(), 2);

  const gridcast::v1::Scene scene =
      gridcast::Scene::parse(gridcast::Scene::parse(kCorridor).toJson());
  EXPECT_EQ(scene.warnings(), std::vector<std::string>{});
  EXPECT_EQ(scene.frameCount(), 2);
  EXPECT_EQ(scene.frameNumbers(), (std::vector{0, 3}));
  EXPECT_EQ(scene.actions(), std::vector<gridcast::Action>{});
  EXPECT_EQ(scene.pose().x, 1.75);
  EXPECT_EQ(scene.pose(3).x, 1.5);
  EXPECT_EQ(scene.pose().z, std::optional(0.5));
  EXPECT_EQ(scene.pose().pitch, std::optional(0.0));

  static_assert(std::is_base_of_v<std::runtime_error, gridcast::Error>);
  EXPECT_THROW(gridcast::Scene::parse("{"), gridcast::Error);
}

TEST_F(LibraryOfRelease11, RendersImages) {
  const auto scene = gridcast::Scene::parse(kCorridor);
  const gridcast::Image image = scene.render();
  EXPECT_EQ((std::vector{image.width, image.height, image.channels}), (std::vector{1, 1, 3}));
  EXPECT_EQ(image.samples, (Bytes{16, 32, 48}));
  EXPECT_EQ(scene.renderFrame(3).samples, (Bytes{16, 32, 48}));
  EXPECT_EQ(scene.renderFrom({1.5, 1.5, 180}).samples, (Bytes{64, 80, 96}));
  EXPECT_EQ(scene.renderFrom(gridcast::Pose{.x = 1.5, .y = 1.5, .heading = 0}).samples,
            image.samples);
}

TEST_F(LibraryOfRelease11, RendersIntoPlanes) {
  const auto scene = gridcast::Scene::parse(kCorridor);
  Bytes color(3);
  std::vector<float> depth(1);
  Bytes labels(1);
  std::vector<std::int32_t> ids(1);
  scene.renderInto({color, depth, labels, ids});
  EXPECT_EQ(color, (Bytes{16, 32, 48}));
  EXPECT_EQ(depth[0], 0.25F);
  EXPECT_EQ(gridcast::Label{labels[0]}, gridcast::Label::Wall);
  EXPECT_EQ(ids[0], 5);

  const gridcast::Memory<float> memory(depth.data(), depth.size());
  EXPECT_EQ(memory.data, depth.data());
  EXPECT_EQ(memory.size, 1U);
  const gridcast::Planes planes{.color = color, .depth = memory, .labels = {}, .ids = {}};
  scene.renderFrameInto(3, planes);
  EXPECT_EQ(depth[0], 0.5F);
  scene.renderFromInto({.x = 1.25, .y = 1.5, .heading = 0, .z = 0.5, .pitch = 0}, planes);
  EXPECT_EQ(depth[0], 0.75F);
}

TEST_F(LibraryOfRelease11, RendersBatches) {
  const auto scene = gridcast::Scene::parse(kCorridor);
  std::vector<float> depth(2);
  EXPECT_TRUE(scene.renderBatch({{1.25, 1.5, 0}, {1.5, 1.5, 0, 0.5, 0}}, {.depth = depth}));
  EXPECT_EQ(depth, (std::vector{0.75F, 0.5F}));
  EXPECT_TRUE(scene.renderFrames({0, 3}, {.depth = depth}));
  EXPECT_EQ(depth, (std::vector{0.25F, 0.5F}));

  const gridcast::BatchOptions stop{.threads = 1, .shouldStop = [] { return true; }};
  EXPECT_FALSE(scene.renderBatch({scene.pose(), scene.pose()}, {.depth = depth}, stop));
  EXPECT_FALSE(scene.renderFrames({0, 3}, {.depth = depth}, stop));
}

TEST_F(LibraryOfRelease11, MovesABody) {
  const auto scene = gridcast::Scene::parse(kCorridor);
  const gridcast::Step step{.ahead = 5, .right = 0, .turn = 90};
  const gridcast::FullPose moved = scene.move({1.5, 1.5, 0}, step, 0.25);
  EXPECT_NEAR(moved.x, 1.75, 1e-6);
  EXPECT_EQ(moved.y, 1.5);
  EXPECT_EQ(moved.heading, 90);
  EXPECT_NEAR(scene.move({1.5, 1.5, 0}, {5, 0, 0}).x, 1.8, 1e-6);
}

TEST_F(LibraryOfRelease11, NumbersActionsAndLabels) {
  const auto numbers = [](auto... names) { return std::vector{static_cast<int>(names)...}; };
  using gridcast::Action;
  using gridcast::Label;
  EXPECT_EQ(numbers(Action::Forward, Action::Left, Action::Right), (std::vector{0, 1, 2}));
  EXPECT_EQ(
      numbers(Label::Sky, Label::Floor, Label::Ceiling, Label::Wall, Label::Door, Label::Sprite),
      (std::vector{0, 1, 2, 3, 4, 5}));
}

TEST_F(LibraryOfRelease11, ComparesUnderEachLimit) {
  const gridcast::Image a{3, 1, 3, {9, 9, 9, 0, 0, 0, 0, 0, 0}};
  const gridcast::Image b{
      .width = 3, .height = 1, .channels = 3, .samples = {0, 0, 0, 9, 9, 9, 0, 0, 0}};
  const gridcast::Difference difference = gridcast::compare(a, b);
  EXPECT_FALSE(difference.same);
  EXPECT_EQ(difference.pixels, 2);
  EXPECT_EQ(difference.maxDelta, 9);
  EXPECT_TRUE(difference.summary.starts_with("2 of 3 pixels differ"));

  const gridcast::Limits::Area area{.x = 0, .y = 0, .width = 2, .height = 1};
  EXPECT_TRUE(gridcast::compare(a, b, {.tolerance = 9}).same);
  EXPECT_TRUE(gridcast::compare(a, b, {.maxPixels = 2}).same);
  EXPECT_TRUE(gridcast::compare(a, b, {.ignore = {area}}).same);
  EXPECT_TRUE(gridcast::compare(a, b, {.shift = 1}).same);
  EXPECT_TRUE(gridcast::compare(a, b, {.perceptual = 0.1}).same);
  EXPECT_TRUE(gridcast::compare(a, b, {0, 0, {{0, 0, 2, 1}}, 0, std::nullopt}).same);
  EXPECT_EQ(gridcast::blindnessOf({}, 3, 1), std::nullopt);
  EXPECT_TRUE(gridcast::blindnessOf({.maxPixels = 3}, 3, 1).has_value());
}

TEST_F(LibraryOfRelease11, ChecksAGolden) {
  const gridcast::Image image{1, 1, 3, {1, 2, 3}};
  const gridcast::Image brighter{1, 1, 3, {2, 3, 4}};
  gridcast::writeImage("golden/dot.png", image);
  EXPECT_EQ(gridcast::readImage("golden/dot.png").samples, image.samples);
  EXPECT_TRUE(gridcast::matchesGolden(image, "golden/dot.png"));
  EXPECT_TRUE(gridcast::matchesGolden(brighter, "golden/dot.png", {.tolerance = 1}));
  EXPECT_FALSE(gridcast::matchesGolden(brighter, "golden/dot.png"));
}

}  // namespace
