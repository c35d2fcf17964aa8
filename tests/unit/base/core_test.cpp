#include <gtest/gtest.h>

#include <cmath>
#include <numbers>

#include "base/core/base64.hpp"
#include "base/core/trig.hpp"

namespace gridcast::internal::testing {
namespace {

TEST(Trig, AgreesWithLibm) {
  for (int step = -20000; step <= 20000; ++step) {
    const double degrees = step * 0.0371;
    const long double radians =
        static_cast<long double>(degrees) * std::numbers::pi_v<long double> / 180;
    const Vec2 unit = unitVector(degrees);
    ASSERT_NEAR(unit.x, static_cast<double>(std::cos(radians)), 3e-16) << degrees;
    ASSERT_NEAR(unit.y, static_cast<double>(std::sin(radians)), 3e-16) << degrees;
    ASSERT_NEAR(shorterTurn(degrees, angleOf(unit)), 0, 3e-13) << degrees;
  }
}

TEST(Trig, IsExactOnAxesAndDiagonals) {
  EXPECT_EQ(unitVector(450), (Vec2{0, 1}));
  EXPECT_EQ(unitVector(-180), (Vec2{-1, 0}));
  EXPECT_EQ(tanDegrees(225), 1);
  EXPECT_EQ(angleOf({-2, 2}), 135);
}

TEST(Base64, MatchesRfc4648) {
  for (const auto& [bytes, text] : {std::pair("", ""),
                                    {"f", "Zg=="},
                                    {"fo", "Zm8="},
                                    {"foo", "Zm9v"},
                                    {"foobar", "Zm9vYmFy"}}) {
    EXPECT_EQ(encodeBase64(bytes), text);
    EXPECT_EQ(decodeBase64(text), bytes);
  }
  EXPECT_EQ(decodeBase64("Zm*v"), std::nullopt);
}

}  // namespace
}  // namespace gridcast::internal::testing
