#pragma once

#include <gtest/gtest.h>

#include <atomic>
#include <iostream>

#include "gridcast/gridcast.hpp"

namespace gridcast {
namespace detail {

/// Ends the test program with the reports and their summary.
class GoldenSummary : public testing::EmptyTestEventListener {
 public:
  [[nodiscard]] bool hasSeenFailure() const { return hasSeenFailure_; }

 private:
  void OnTestPartResult(const testing::TestPartResult& result) override {
    if (result.failed()) hasSeenFailure_ = true;
  }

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

  std::atomic<bool> hasSeenFailure_{false};
};

inline v1::TestInfo currentTest() {
  testing::UnitTest& tests = *testing::UnitTest::GetInstance();
  static const GoldenSummary* const kSummary = [&] {
    auto* summary = new GoldenSummary;  // GoogleTest deletes it.
    tests.listeners().Append(summary);
    return summary;
  }();
  const testing::TestInfo* test = tests.current_test_info();
  if (test == nullptr) return {};
  const std::string name = std::string(test->test_suite_name()) + '.' + test->name();
  return {name, test->file(), "--gtest_filter=" + name, kSummary->hasSeenFailure()};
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
