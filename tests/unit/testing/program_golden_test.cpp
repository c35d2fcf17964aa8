#include <fmt/format.h>
#include <gtest/gtest.h>

#include "engine/render/renderer.hpp"
#include "testing/explain/explain.hpp"

namespace gridcast::internal {
namespace {

using Said = std::vector<std::string>;

constexpr std::string_view kUnexplained = "something changed that no recipe shows";

/// A room, and what another program draws of it: a little aside, and in other shades.
struct ProgramView {
  explicit ProgramView(std::string_view members = "", int width = 160,
                       std::string_view firstRow = "#....2")
      : source(
            Document::parseScene(
                fmt::format(
                    R"({{"map": ["######", "{}", "#....2", "#....#", "######"], "resolution": [{}, 120],
                                   "player": {{"x": 1.5, "y": 2.2}}{}}})",
                    firstRow, width, members),
                {"scene"}),
            {}, cache),
        shot(source.scene().shot()) {}

  [[nodiscard]] Bitmap render(const Shot& from) const {
    return toBitmap(Renderer(source.scene().world, source.scene().lens, bestSimd()).render(from));
  }

  [[nodiscard]] Bitmap draw(double shade = 0.9) const {
    Shot aside = shot;
    aside.pose.position.x += 0.02;
    Bitmap picture = render(aside);
    for (Color& color : picture.values()) color = shaded(color, shade);
    return picture;
  }

  ImageCache cache{Simd::Scalar};
  SourcedScene source;
  Shot shot;
};

Explanation explainProgram(const ProgramView& then, const Bitmap& before, const ProgramView& now,
                           const Bitmap& after, bool goldenIsOurs = false) {
  const Image golden = toImage(before);
  const Image actual = toImage(after);
  const Comparison comparison = compare(golden, actual, {}, bestSimd());
  const Subject subject{now.source, {}, now.shot, false, goldenIsOurs};
  return explain({golden, actual, comparison, {}, subject, bestSimd()},
                 then.source.recipeOf(then.shot))
      .explanation;
}

Said programCauses(const ProgramView& then, const ProgramView& now, const Bitmap& actual) {
  Said texts;
  for (const Cause& cause : explainProgram(then, then.draw(), now, actual).causes)
    texts.push_back(cause.text());
  return texts;
}

Said findingKindsOf(const Explanation& explanation) {
  Said kinds;
  for (const Finding& finding : explanation.findings) kinds.emplace_back(nameOf(finding.kind));
  return kinds;
}

Bitmap withSpot(Bitmap picture, int y) {
  for (int x = 78; x < 82; ++x) picture.at(x, y) = {255, 0, 255};
  return picture;
}

TEST(ProgramGolden, NamesTheSettingThatShowsAndNotOneThatDoesNot) {
  const ProgramView now(R"(, "fov": 70, "calibration_height": 7)");
  EXPECT_EQ(programCauses(ProgramView(), now, now.draw()), Said{"fov changed from 66 to 70"});
}

TEST(ProgramGolden, BlamesTheRendererIfTheRecipesAreEqual) {
  const ProgramView view;
  EXPECT_EQ(programCauses(view, view, withSpot(view.draw(), 60)),
            Said{"the scene is as it was, so the renderer or the golden changed"});
}

TEST(ProgramGolden, DoesNotNameASettingThatTheProgramIgnores) {
  const ProgramView then;
  EXPECT_EQ(programCauses(then, ProgramView(R"(, "fov": 70)"), withSpot(then.draw(), 60)),
            Said{std::string(kUnexplained)});
}

TEST(ProgramGolden, TakesNoNoiseForTheEffectOfASetting) {
  const ProgramView then;
  Bitmap noisy = then.draw();
  for (Color& color : noisy.values()) color.g ^= 1;
  EXPECT_EQ(programCauses(then, ProgramView(R"(, "fov": 70)"), noisy),
            Said{std::string(kUnexplained)});
}

TEST(ProgramGolden, SaysWhenPixelsChangedWhereNoCauseShows) {
  const ProgramView then;
  const ProgramView now(R"(, "floor": "#102030")");
  const std::string floor = R"(floor changed from "#707070" to "#102030")";
  EXPECT_EQ(programCauses(then, now, now.draw()), Said{floor});
  EXPECT_EQ(programCauses(then, now, withSpot(now.draw(), 5)),
            (Said{floor, std::string(kUnexplained)}));
}

TEST(ProgramGolden, NamesTheResolutionIfTheSizesDiffer) {
  const ProgramView now("", 100);
  EXPECT_EQ(programCauses(ProgramView(), now, now.draw()),
            Said{"resolution changed from [160,120] to [100,120]"});
}

TEST(ProgramGolden, FindsABlankFrameBesideACause) {
  const ProgramView then;
  const Explanation explanation =
      explainProgram(then, then.draw(), ProgramView(R"(, "fov": 70)"), Bitmap({160, 120}));
  EXPECT_EQ(findingKindsOf(explanation), Said{"blank"});
}

TEST(ProgramGolden, GetsNoFindingThatTakesOurGeometryForItsOwn) {
  const ProgramView view;
  const Bitmap golden = view.render(view.shot);
  for (const auto& [fault, kind] : {std::pair(R"(, "wall_scale": 110)", "walls"),
                                    std::pair(R"(, "side_shade": 0.5)", "faces")}) {
    const Bitmap actual = ProgramView(fault).render(view.shot);
    const Said ifOurs = findingKindsOf(explainProgram(view, golden, view, actual, true));
    const Said ifTheirs = findingKindsOf(explainProgram(view, golden, view, actual));
    EXPECT_EQ(std::count(ifOurs.begin(), ifOurs.end(), kind), 1) << kind;
    EXPECT_EQ(std::count(ifTheirs.begin(), ifTheirs.end(), kind), 0) << kind;
  }
}

TEST(ProgramGolden, NamesAChangedCellOfTheMap) {
  const ProgramView now("", 160, "#..#.2");
  EXPECT_EQ(programCauses(ProgramView(), now, now.draw()), Said{"the map changed at (3, 1)"});
}

TEST(ProgramGolden, FindsMirroredTexturesOnlyIfTheGoldenHadThemRight) {
  const auto stone = [](std::string_view flip) {
    return fmt::format(
        R"(, "textures": [{{"pattern": "stone", "size": 16, "flip": [{0}]}}, {{"pattern": "stone", "size": 16, "flip": [{0}]}}])",
        flip);
  };
  const ProgramView view(stone(""));
  const ProgramView mirrored(stone(R"("horizontal")"));
  const auto saysMirrored = [&](const Bitmap& golden) {
    const Said kinds = findingKindsOf(explainProgram(view, golden, view, mirrored.draw(1)));
    return std::find(kinds.begin(), kinds.end(), "textures") != kinds.end();
  };
  EXPECT_TRUE(saysMirrored(view.draw(1)));
  EXPECT_FALSE(
      saysMirrored(ProgramView(stone(R"("horizontal")") + R"(, "fog": {"end": 6})").draw(1)));
}

}  // namespace
}  // namespace gridcast::internal
