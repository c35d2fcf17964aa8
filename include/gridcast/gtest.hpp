#pragma once

#include <gtest/gtest.h>

#include <cstdlib>
#include <iostream>

#include "gridcast/gridcast.hpp"

namespace gridcast {
namespace detail {

/// Ends the test program with the reports and their summary.
class GoldenSummary : public testing::EmptyTestEventListener {
  void OnTestProgramEnd(const testing::UnitTest& tests) override {
    const bool ranAll =
        tests.test_to_run_count() + tests.disabled_test_count() == tests.total_test_count() &&
        testing::GTEST_FLAG(filter) == "*";
    try {
      std::cout << v1::endGoldenChecks(ranAll ? v1::Ran::AllTests : v1::Ran::SomeTests);
    } catch (const v1::Error& error) {
      std::cerr << "gridcast: there is no report: " << error.what() << '\n';
    }
  }
};

inline v1::TestInfo currentTest() {
  testing::UnitTest& tests = *testing::UnitTest::GetInstance();
  [[maybe_unused]] static const bool kIsListening =
      (tests.listeners().Append(new GoldenSummary), true);
  const testing::TestInfo* test = tests.current_test_info();
  if (test == nullptr) return {};
  const std::string name = std::string(test->test_suite_name()) + '.' + test->name();
  return {name, test->file(), "--gtest_filter=" + name};
}

}  // namespace detail

/// EXPECT_TRUE(gridcast::matchesGolden(scene.render(), "golden/room.png"));
///
/// It is `checkGolden` for GoogleTest. An update is printed, and is a property in the XML report.
inline testing::AssertionResult matchesGolden(const v1::Image& actual,
                                              const std::filesystem::path& golden,
                                              const v1::Limits& limits = {}) {
  const v1::GoldenCheck check = v1::checkGolden(actual, golden, limits, detail::currentTest());
  for (const std::string& warning : check.warnings)
    std::cerr << golden.string() << ": warning: " << warning << '\n';
  if (check.updated) {
    std::cout << check.message << '\n';
    testing::Test::RecordProperty("gridcast_updated:" + golden.string(), check.message);
  }
  return check.passed ? testing::AssertionSuccess() : testing::AssertionFailure() << check.message;
}

}  // namespace gridcast
