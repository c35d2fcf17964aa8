#pragma once

#include "testing/results/result.hpp"
#include "testing/verdict/verdict.hpp"

namespace gridcast::internal {

/// The test that makes a check. Any part may be unknown.
struct RunningTest {
  std::string name;
  fs::path file;
  std::vector<std::string> command;  ///< Runs it alone, from the folder where the run began.
  bool isExpectedToFail = false;
  bool followsFailure = false;  ///< The run has gone on after a failure.
};

struct CheckReport {
  Status status = Status::Pass;
  std::string message;  ///< Of a failure or an update.
  Warnings warnings;
  fs::path results;
};

/// One run of pytest, GoogleTest or the like. The environment adds to its settings at each check.
struct TestRunner {
  std::string name;  ///< A whole run replaces what earlier runs of that name recorded.
  std::string run;   ///< From `newRun`, and the same in all the processes of a run.
  fs::path start;    ///< The working folder when the run began.
  std::optional<fs::path> project;
  std::optional<Backend> backend;
  bool updates = false;
  Simd simd = bestSimd();

  /// `golden` counts from the working folder.
  [[nodiscard]] CheckReport check(PictureFile actual, const fs::path& golden,
                                  const CompareLimits& limits, const RunningTest& test) const;

  [[nodiscard]] fs::path resultsFolder(const fs::path& base) const;

  /// Drops what earlier runs of this name recorded, and the reports of that.
  void forgetEarlierRuns(const fs::path& results) const;

  /// Makes the reports from the folder's records, and returns the text to end the run with.
  [[nodiscard]] std::string end(const fs::path& results) const;
};

}  // namespace gridcast::internal
