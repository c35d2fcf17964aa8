#include <gtest/gtest.h>

#include "fit/areas.hpp"
#include "fit/edges.hpp"
#include "fit/mimic.hpp"
#include "fit/seams.hpp"
#include "fit/skyline.hpp"
#include "imaging/draw/shapes.hpp"
#include "support/support.hpp"

namespace gridcast::internal::fit {
namespace {

using Rects = std::vector<Rect>;

/// A red wall covers rows 12 to 51 of all 64 columns, under a blue ceiling and over a green floor.
class FitResidual : public ::testing::Test {
 protected:
  FitResidual() { observed.screenshot = Mimic(observed, guess).draw(); }

  void paint(Rect area, Color color) {
    paste(observed.screenshot, Bitmap({area.width, area.height}, color), area.x, area.y);
  }
  [[nodiscard]] Scorer scorer() const {
    return {observed, {.tolerance = 2, .shift = 1}, bestSimd()};
  }
  [[nodiscard]] Rects boxes() const {
    const Residual residual = scorer().score(guess);
    const Raster<std::uint8_t> outliers = findOutliers(observed, guess, scorer(), residual.drawn,
                                                       Raster<std::uint8_t>(observed.size()));
    Rects found;
    for (const UnexplainedArea& area : findAreas(outliers, residual.misses))
      found.push_back(area.box);
    return found;
  }

  const Scene scene = testing::sceneWith(
      R"("legend": {"#": {"wall": "#ff0000"}}, "ceiling": "#0000ff", "floor": "#00ff00")");
  const Guess guess{{.fov = 60, .wallScale = 60}};
  Observation observed{scene.world, scene.shot(), guess.conventions, {}, Bitmap({64, 64})};
};

TEST_F(FitResidual, TheSkylineIsAsTallAsTheWall) {
  const Skyline skyline(observed);
  for (int x = 0; x < 64; ++x) {
    EXPECT_EQ(skyline.rowsAt(x).top, 12) << x;
    EXPECT_EQ(skyline.rowsAt(x).bottom, 52) << x;
  }
}

TEST_F(FitResidual, EachWrongPixelIsOneMiss) {
  EXPECT_EQ(scorer().score(guess).missed, 0);
  paint({20, 20, 5, 7}, kBlack);
  EXPECT_EQ(scorer().score(guess).missed, 35);
}

TEST_F(FitResidual, TwoBlackRowsAtTheTopAreABlankEdge) {
  EXPECT_TRUE(findBlankEdges(observed, guess, 2).empty());
  paint({0, 0, 64, 2}, kBlack);
  const std::vector<BlankEdge> edges = findBlankEdges(observed, guess, 2);
  ASSERT_EQ(edges.size(), 1U);
  EXPECT_EQ(edges[0].area, (Rect{0, 0, 64, 2}));
}

TEST_F(FitResidual, APartOfTheTopRowIsNoBlankEdge) {
  paint({0, 0, 48, 1}, kBlack);
  EXPECT_TRUE(findBlankEdges(observed, guess, 2).empty());
}

TEST_F(FitResidual, OnlyAThinLineOfAThirdColourAtTheEndOfAWallIsASeam) {
  const auto isSeam = [&](Rect line, Color color) {
    observed.screenshot = Mimic(observed, guess).draw();
    paint(line, color);
    return findSeam(scorer().score(guess), observed, guess, scorer()).has_value();
  };
  EXPECT_TRUE(isSeam({0, 51, 64, 1}, kBlack));
  EXPECT_FALSE(isSeam({0, 51, 20, 1}, kBlack));
  EXPECT_FALSE(isSeam({0, 30, 64, 1}, kBlack));
  EXPECT_FALSE(isSeam({0, 50, 64, 3}, kBlack));
  EXPECT_FALSE(isSeam({0, 13, 64, 1}, testing::kBlue));
}

TEST_F(FitResidual, AnEdgeThatIsTwoRowsOutIsNoArea) {
  paint({0, 12, 64, 2}, testing::kBlue);
  EXPECT_EQ(scorer().score(guess).missed, 128);
  EXPECT_EQ(boxes(), Rects{});
}

TEST_F(FitResidual, AnEdgeThatIsSixRowsOutIsAnArea) {
  paint({10, 12, 20, 6}, testing::kBlue);
  EXPECT_EQ(boxes(), (Rects{{8, 10, 24, 10}}));
}

TEST_F(FitResidual, ALineAlongAnEdgeInAColourOfNeitherSideIsAnArea) {
  paint({10, 12, 20, 1}, kBlack);
  EXPECT_EQ(boxes(), (Rects{{8, 10, 24, 5}}));
}

TEST_F(FitResidual, AnAreaHasAtLeastNinePixels) {
  paint({20, 20, 1, 8}, kBlack);
  EXPECT_EQ(boxes(), Rects{});
  paint({20, 20, 1, 9}, kBlack);
  EXPECT_EQ(boxes(), (Rects{{18, 18, 5, 13}}));
}

TEST_F(FitResidual, AFaintDifferenceCountsOnlyIfItIsSolid) {
  paint({20, 20, 2, 20}, {250, 0, 0});
  EXPECT_EQ(boxes(), Rects{});
  paint({20, 20, 3, 20}, {250, 0, 0});
  EXPECT_EQ(boxes(), (Rects{{18, 18, 7, 24}}));
}

TEST_F(FitResidual, ADottedLineIsOneArea) {
  for (int x = 10; x <= 40; x += 3) paint({x, 30, 1, 1}, kBlack);
  EXPECT_EQ(boxes(), (Rects{{8, 28, 35, 5}}));
}

TEST_F(FitResidual, NearAreasAreJoinedAndTheLargestComesFirst) {
  paint({0, 0, 4, 4}, kBlack);
  paint({30, 30, 3, 3}, kBlack);
  paint({40, 30, 3, 3}, kBlack);
  EXPECT_EQ(boxes(), (Rects{{28, 28, 17, 7}, {0, 0, 6, 6}}));
}

TEST(FitAreas, AThirdOfThePictureCanBeIgnored) {
  EXPECT_TRUE(canBeIgnored({{{0, 0, 30, 5}}, {{0, 20, 30, 5}}}, {30, 30}));
  EXPECT_FALSE(canBeIgnored({{{0, 0, 30, 5}}, {{0, 20, 30, 6}}}, {30, 30}));
}

}  // namespace
}  // namespace gridcast::internal::fit
