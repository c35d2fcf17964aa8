#pragma once

#include "testing/project/listed_limits.hpp"
#include "testing/results/results_folder.hpp"
#include "testing/run/run_cases.hpp"
#include "testing/suite/golden_folder.hpp"

namespace gridcast::internal {

/// The cases that a `test` command means. Making it throws an Error if they cannot be run.
class Suite {
 public:
  explicit Suite(const SuiteOptions& options);

  [[nodiscard]] const Layout& layout() const { return layout_; }

  /// In order of name.
  [[nodiscard]] std::span<const Case> selected() const { return selected_; }

  /// It knows the files that the scenes are made from.
  [[nodiscard]] const Ownership& ownership() const { return ownership_; }

  /// Deletes the pictures of the cases that will run, and of those that no longer exist.
  void clearStalePictures(const ResultsFolder& results) const;

  /// Runs the cases in parallel, and leaves their pictures in `results` to be published. `report`
  /// gets the results one at a time.
  RunResult run(ResultsFolder& results, const CaseReport& report);

  [[nodiscard]] const std::optional<fs::path>& writtenList() const {
    return goldens_.writtenList();
  }

 private:
  [[nodiscard]] std::vector<fs::path> findInputs() const;
  [[nodiscard]] std::string findObstacleToWriting(const fs::path& results);
  void noteSources(RunResult& result) const;
  std::vector<CaseResult> runTogether(std::span<const Case> cases, ResultsFolder& folder,
                                      const CaseReport& report);
  std::vector<CaseResult> updateInOrderOfLinks(ResultsFolder& folder, const CaseReport& report);
  [[nodiscard]] std::string findObstacleToPruning();

  const SuiteOptions& options_;
  Layout layout_;
  std::vector<Case> all_;
  std::vector<Case> filtered_;  ///< Those of all shards.
  std::vector<Case> selected_;
  ListedCases listed_;
  ListedLimits limits_;
  Ownership ownership_;
  GoldenFolder goldens_;
  ImageCache cache_;
  fs::path unlistedSuite_;
  std::string obstacleToWriting_;  ///< Why the suite may write no golden, if that is so.
};

}  // namespace gridcast::internal
