#pragma once

#include <gtest/gtest.h>

#include <iostream>

#include "gridcast/gridcast.hpp"

namespace gridcast {

/// EXPECT_TRUE(gridcast::matchesGolden(scene.render(), "golden/room.png"));
///
/// On failure the picture is saved under gridcast-results/. With GRIDCAST_UPDATE=1 in the
/// environment, a golden that is missing or has other pixels is written instead.
inline testing::AssertionResult matchesGolden(const v1::Image& actual,
                                              const std::filesystem::path& golden,
                                              const v1::Limits& limits = {}) {
  if (const auto blindness = v1::blindnessOf(limits, actual.width, actual.height))
    std::cerr << golden.string() << ": warning: " << *blindness << '\n';
  std::string howToUpdate = "GRIDCAST_UPDATE=1";
  if (const auto* test = testing::UnitTest::GetInstance()->current_test_info())
    howToUpdate.append(" with --gtest_filter=")
        .append(test->test_suite_name())
        .append(".")
        .append(test->name());
  const auto failure = v1::checkGolden(actual, golden, limits, howToUpdate);
  return failure ? testing::AssertionFailure() << *failure : testing::AssertionSuccess();
}

}  // namespace gridcast
