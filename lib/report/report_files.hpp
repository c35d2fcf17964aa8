#pragma once

#include <optional>

#include "results/results_folder.hpp"

namespace gridcast::internal {

/// The reports that a run leaves on disk: those of its results folder, and perhaps a JUnit file.
struct ReportFiles {
  fs::path folder = kDefaultResults;
  std::optional<fs::path> junit;

  [[nodiscard]] fs::path page() const;
  [[nodiscard]] std::vector<fs::path> all() const;

  /// Deletes those of an earlier run, so that none passes for this run's however it ends. Throws an
  /// Error if the page would replace someone else's.
  void withdraw() const;

  /// Throws an Error if the JUnit file would replace any other kind of file. This is for commands
  /// that read no scenes, and so cannot tell which files a suite needs.
  void refuseForeignJunit() const;

  /// Writes the pictures and the reports. A file of the folder that is someone else's stays, with a
  /// warning.
  [[nodiscard]] Warnings publish(const RunResult& result, const ResultsFolder& pictures) const;
};

/// Makes each report of a results folder, and passes it on with its name there.
using TakeReport = std::function<void(std::string_view name, std::string_view bytes)>;
void makeReports(const RunResult& result, const ResultsFolder& pictures, const TakeReport& take);

/// Whether a report of that name may be written to a folder.
bool mayWriteReport(const fs::path& folder, std::string_view name);

}  // namespace gridcast::internal
