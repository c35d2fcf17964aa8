#include "testing/explain/explain.hpp"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "engine/render/renderer.hpp"

namespace gridcast::internal {
namespace {

using Texts = std::vector<std::string>;

/// A corridor that ends in the west face of the cell (4, 1). The cell (1, 3) is out of sight.
struct Corridor {
  explicit Corridor(std::string_view members = "", std::string_view hiddenRow = "#.###")
      : source(
            Document::parseScene(
                fmt::format(R"({{"map": ["#####", "#...2", "#####", "{}"], "resolution": [64, 48],
                                   "player": {{"x": 1.5, "y": 1.5}}{}}})",
                            hiddenRow, members),
                {"scene"}),
            {}, cache),
        shot(source.scene().shot()),
        image(Renderer(source.scene().world, source.scene().lens, Simd::Scalar).render(shot)) {}

  ImageCache cache{Simd::Scalar};
  SourcedScene source;
  Shot shot;
  Image image;
};

Explanation explanationOf(const Image& golden, const Image& actual,
                          const std::optional<Subject>& subject = {},
                          const std::optional<std::string>& recipe = {}) {
  const Comparison comparison = compare(golden, actual, {}, Simd::Scalar);
  return explain({golden, actual, comparison, {}, subject, Simd::Scalar}, recipe).explanation;
}

Explanation explanationOf(const Corridor& then, const Image& golden, const Corridor& now) {
  return explanationOf(golden, now.image, Subject{now.source, {}, now.shot, true},
                       then.source.recipeOf(then.shot));
}

Texts causesOf(const Explanation& explanation) {
  Texts texts;
  for (const Cause& cause : explanation.causes) texts.push_back(cause.text());
  return texts;
}

bool finds(const Explanation& explanation, std::string_view words) {
  return std::any_of(explanation.findings.begin(), explanation.findings.end(),
                     [&](const Finding& one) { return one.text.find(words) != std::string::npos; });
}

Image greys(int (*level)(int x, int y)) {
  return toImage(generateBitmap({32, 40}, [&](int x, int y) {
    const auto grey = static_cast<std::uint8_t>(level(x, y));
    return Color{grey, grey, grey};
  }));
}

TEST(Explain, NamesTheSettingThatShowsAndNotTheChangesThatDoNot) {
  const Corridor then;
  const Corridor now(R"(, "fov": 90, "calibration_height": 7)", "#####");
  EXPECT_EQ(causesOf(explanationOf(then, then.image, now)), Texts{"fov changed from 66 to 90"});
}

TEST(Explain, CountsExactlyThePixelsOfTheSurfaceThatChanged) {
  const Corridor then;
  const Corridor now(R"(, "floor": "#ff00ff")");
  const Bitmap bitmap = toBitmap(now.image);
  const auto magenta =
      std::count(bitmap.values().begin(), bitmap.values().end(), Color{255, 0, 255});
  const Explanation explanation = explanationOf(then, then.image, now);
  ASSERT_EQ(explanation.changes.size(), 1U);
  EXPECT_EQ(explanation.changes[0].surfaceName(), "floor");
  EXPECT_EQ(explanation.changes[0].pixels, magenta);
}

TEST(Explain, BlamesTheRendererOnlyIfTheSceneIsAsItWas) {
  const Corridor view;
  Bitmap touched = toBitmap(view.image);
  touched.at(32, 24).r ^= 1;
  const Explanation explanation = explanationOf(view, toImage(touched), view);
  ASSERT_EQ(explanation.causes.size(), 1U);
  EXPECT_EQ(explanation.causes[0].kind, CauseKind::Renderer);
  ASSERT_EQ(explanation.changes.size(), 1U);
  EXPECT_EQ(explanation.changes[0].surfaceName(), "wall (4, 1), west face");

  const Explanation withSetting =
      explanationOf(view, toImage(touched), Corridor(R"(, "floor": "#ff00ff")"));
  ASSERT_EQ(withSetting.causes.size(), 2U);
  EXPECT_EQ(withSetting.causes[0].key, "floor");
  EXPECT_EQ(withSetting.causes[1].kind, CauseKind::Unknown);
}

TEST(Explain, GivesNoCauseWithoutARecipe) {
  const Corridor now(R"(, "fov": 90)");
  const Explanation explanation =
      explanationOf(Corridor().image, now.image, Subject{now.source, {}, now.shot, true});
  EXPECT_FALSE(explanation.hasRecipe);
  EXPECT_EQ(causesOf(explanation), Texts{"something changed that no recipe shows"});
}

TEST(Explain, FindsAMirroredPictureOnlyIfEveryPixelIsMirrored) {
  const Image golden = greys([](int x, int y) { return 6 * x + y; });
  EXPECT_TRUE(
      finds(explanationOf(golden, greys([](int x, int y) { return 6 * (31 - x) + y; })), "mirror"));
  const Image nearly = greys([](int x, int y) { return x + y == 0 ? 0 : 6 * (31 - x) + y; });
  EXPECT_FALSE(finds(explanationOf(golden, nearly), "mirror"));
}

TEST(Explain, TellsAnEdgeThatMovedFromAColourThatChanged) {
  const Image golden = greys([](int x, int /*y*/) { return x < 16 ? 50 : 200; });
  const Explanation moved =
      explanationOf(golden, greys([](int x, int /*y*/) { return x < 17 ? 50 : 200; }));
  EXPECT_EQ(moved.nature, ChangeNature::Edges);
  EXPECT_TRUE(finds(moved, "only edges moved"));
  const Explanation darker =
      explanationOf(golden, greys([](int x, int /*y*/) { return x < 16 ? 50 : 150; }));
  EXPECT_EQ(darker.nature, ChangeNature::Color);
  EXPECT_FALSE(finds(darker, "only edges moved"));
  EXPECT_TRUE(finds(darker, "darker"));
}

}  // namespace
}  // namespace gridcast::internal
