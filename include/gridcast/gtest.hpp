#pragma once

#include <gtest/gtest.h>

#include <cstdlib>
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
  const char* const setting = std::getenv("GRIDCAST_UPDATE");
  const bool update = setting != nullptr && std::string_view(setting) == "1";
  if (const auto blindness = v1::blindnessOf(limits, actual.width, actual.height))
    std::cerr << golden.string() << ": warning: " << *blindness << '\n';
  std::string problem = "the golden is missing";
  if (std::error_code error; std::filesystem::exists(golden, error) || error) {
    const v1::Difference difference =
        v1::compare(v1::readImage(golden), actual, update ? v1::Limits{} : limits);
    if (difference.same) return testing::AssertionSuccess();
    problem = difference.summary;
  }
  if (update) {
    v1::writeImage(golden, actual);
    const v1::Difference loss = v1::compare(v1::readImage(golden), actual, limits);
    if (loss.same) return testing::AssertionSuccess();
    return testing::AssertionFailure()
           << golden.string() << ": this format cannot hold the picture, so use PNG; "
           << loss.summary;
  }
  const auto saved = "gridcast-results" / golden.parent_path().filename() /
                     golden.filename().replace_extension(".actual.png");
  v1::writeImage(saved, actual);
  testing::AssertionResult failure = testing::AssertionFailure();
  failure << golden.string() << ": " << problem << "; the picture is in " << saved.string()
          << ", and GRIDCAST_UPDATE=1";
  if (const auto* test = testing::UnitTest::GetInstance()->current_test_info())
    failure << " with --gtest_filter=" << test->test_suite_name() << '.' << test->name();
  return failure << " accepts it";
}

}  // namespace gridcast
