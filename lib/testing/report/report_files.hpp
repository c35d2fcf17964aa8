#pragma once

#include <optional>

#include "testing/report/reports.hpp"

namespace gridcast::internal {

/// The reports that a run leaves on disk: those of its results folder, and perhaps a JUnit file.
struct ReportFiles {
  fs::path folder;
  std::optional<fs::path> junit;
  PageForm pageForm = PageForm::Bounded;

  [[nodiscard]] fs::path page() const;
  [[nodiscard]] std::vector<fs::path> all() const;

  /// Deletes those of an earlier run, so that none passes for this run's however it ends.
  void withdraw() const;

  /// Throws an Error if one of them could not be written.
  void check(const Ownership& ownership) const;

  /// Writes the pictures and the reports.
  void publish(const RunResult& result, const ResultsFolder& pictures) const;

  /// Writes the reports alone. The caller holds the folder's lock.
  void write(const RunResult& result, const ResultsFolder& pictures) const;
};

/// Passes on each report of a results folder, with the way to fill its file. The last says that the
/// folder is whole.
using FillReport = std::function<void(OutputFile& file)>;
using TakeReport = std::function<void(const Permit& permit, const FillReport& fill)>;
void makeReports(const RunResult& result, const ResultsFolder& pictures, const TakeReport& take,
                 PageForm pageForm = PageForm::Bounded);

}  // namespace gridcast::internal
