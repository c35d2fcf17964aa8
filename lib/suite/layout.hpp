#pragma once

#include "suite/options.hpp"

namespace gridcast::internal {

/// Where the scenes of a run stand in their suite. That decides the cases' names and goldens, and
/// goes by which files they are, not by how their path was typed. docs/testing.md has the rules.
struct Layout {
  fs::path scenes;  ///< The file or folder to run, as a path through the suite.
  fs::path suite;   ///< The folder that names count from.
  fs::path part;    ///< The way from there to `scenes`; empty for the whole suite.
  bool isOneScene = false;

  /// The folder that the goldens belong to by convention, as golden/a does to scenes/a.
  std::optional<fs::path> home;
  Warnings warnings;

  /// Whether a case of this name would be among the run's, if it existed.
  [[nodiscard]] bool covers(const std::string& caseName) const;
};

Layout findLayout(const SuiteOptions& options);

}  // namespace gridcast::internal
