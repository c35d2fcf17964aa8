#pragma once

#include <set>

#include "console.hpp"
#include "parameters.hpp"
#include "testing/report/report_files.hpp"

namespace gridcast::internal::cli {

/// How `test`, `merge`, `report` and `diff --out` tell of a run: in files, on the terminal and to
/// GitHub.
class RunReporter {
 public:
  ReportFiles files;
  bool json = false;

  [[nodiscard]] Parameter junitParameter();

  /// For words that could not be parsed. `folderOptions` name the results folder.
  void abandon(std::span<const std::string> words,
               std::initializer_list<std::string> folderOptions);

  /// Withdraws the reports of an earlier run, and returns the pictures that they listed.
  [[nodiscard]] ListedPictures begin() const;

  /// Throws an Error if some report could not be written.
  void check(const Ownership& ownership) const;

  /// A line for each case, and a paragraph for the first few failures and the first of each group.
  /// `golden` is as in a RunResult, if that is known yet.
  void printCase(const CaseResult& result, const std::optional<fs::path>& golden);

  /// Writes the files and tells GitHub.
  void publish(const RunResult& result, const ResultsFolder& pictures) const;

  void tellGithub(const RunResult& result, const Ownership& ownership) const;

  /// Ends with the groups and the tally, unless standard output is taken.
  void printSummary(const RunResult& result) const;

  [[nodiscard]] bool isStandardOutputTaken() const;

 private:
  [[nodiscard]] bool deservesParagraph(const CaseResult& result);

  int failures_ = 0;
  std::set<std::string> groupsShown_;
};

/// For standard output, and for the results in that folder.
TextReport textReport(const fs::path& folder);

void noteWrittenList(const std::optional<fs::path>& list);

/// The results folder that `accept` and `report` mean by default.
fs::path defaultResults();

/// Prints why it is 2, if no case has said so.
Exit exitFor(const RunResult& result);

}  // namespace gridcast::internal::cli
