#include <gtest/gtest.h>

#include <cmath>

#include "fit/numerics.hpp"
#include "fit/observation.hpp"

namespace gridcast::internal::fit {
namespace {

TEST(FitNumerics, PowersOfTwoAreRightToTheLastDigits) {
  for (int n = -10; n <= 10; ++n) {
    EXPECT_NEAR(twoToThe(n) / std::ldexp(1, n), 1, 1e-14) << n;
    EXPECT_NEAR(twoToThe(n / 2.0) / std::sqrt(std::ldexp(1, n)), 1, 1e-14) << n;
  }
}

TEST(FitNumerics, LogarithmsAreRightToTheLastDigits) {
  EXPECT_EQ(naturalLog(1), 0);
  EXPECT_NEAR(naturalLog(std::numbers::e), 1, 1e-13);
  for (int n = -19; n <= 19; ++n)
    EXPECT_NEAR(naturalLog(std::ldexp(1, n)), n * std::numbers::ln2, 1e-13) << n;
}

TEST(FitNumerics, MinimiseFollowsANarrowDiagonalValley) {
  // The first term is zero where x = y + 1, and the second where x + y = 5.
  const auto [x, y] = minimise<2>({0, 0}, {5, 5}, {50, 1500}, [](const std::array<double, 2>& at) {
    return 30 * std::abs(at[0] - at[1] - 1) + std::abs(at[0] + at[1] - 5);
  });
  EXPECT_NEAR(x, 3, 1e-3);
  EXPECT_NEAR(y, 2, 1e-3);
}

TEST(FitNumerics, MinimiseLeavesACoordinateWithNoSpread) {
  const auto [x, y] = minimise<2>({7, 0}, {0, 5}, {20, 300}, [](const std::array<double, 2>& at) {
    return std::abs(at[0]) + std::abs(at[1] - 2);
  });
  EXPECT_EQ(x, 7);
  EXPECT_NEAR(y, 2, 1e-3);
}

TEST(FitNumerics, MinimiseKeepsAStartThatNothingBeats) {
  const auto loss = [](const std::array<double, 1>& at) { return at[0] == 0.25 ? 1.0 : 2.0; };
  EXPECT_EQ(minimise<1>({0.25}, {1}, {20, 100}, loss)[0], 0.25);
}

TEST(FitNumerics, TheWeightedMedianHasHalfTheWeightOnEachSide) {
  std::vector<std::pair<double, double>> even{{9, 1}, {1, 1}, {2, 1}};
  EXPECT_EQ(weightedMedian(even), 2);
  std::vector<std::pair<double, double>> lopsided{{9, 3}, {1, 1}, {2, 1}};
  EXPECT_EQ(weightedMedian(lopsided), 9);
}

TEST(FitNumerics, ColumnsAreTakenOneFromEachPartOfTheWidth) {
  const std::vector<int> columns = spreadColumns(100, 10);
  ASSERT_EQ(columns.size(), 10U);
  for (int i = 0; i < 10; ++i) EXPECT_EQ(columns[i] / 10, i);
  EXPECT_EQ(spreadColumns(3, 10), (std::vector{0, 1, 2}));
}

}  // namespace
}  // namespace gridcast::internal::fit
