#pragma once

#include "testing/project/case_name.hpp"
#include "testing/suite/options.hpp"

namespace gridcast::internal {

/// Where the scenes of a run stand in their suite, which decides the cases' names and goldens. It
/// goes by which files they are, not by how their path was typed. docs/testing.md has the rules.
struct Layout {
  enum class Basis {
    Listed,  ///< The golden folder lists the suite.
    Named,   ///< By `--suite`, or by being called "scenes".
    Assumed  ///< The scenes were taken for a whole suite.
  };

  fs::path scenes;  ///< The file or folder to run, as a path through the suite.
  fs::path suite;   ///< The folder that names count from.
  fs::path part;    ///< The way from there to `scenes`; empty for the whole suite.
  bool isOneScene = false;
  Basis basis = Basis::Assumed;

  /// A project without "scenes" runs all the suites that it lists. These are the others.
  std::vector<fs::path> moreSuites;

  fs::path goldens;     ///< The folder that the goldens' names count from.
  fs::path goldenPart;  ///< The way from there to the folder that the user named.
  Warnings warnings;

  /// Whether a case of this name would be among the run's, if it existed.
  [[nodiscard]] bool covers(const CaseName& name) const;

  [[nodiscard]] fs::path goldenOf(const CaseName& name) const {
    return goldens / name.file(".png");
  }
};

Layout findLayout(const SuitePlaces& places);

}  // namespace gridcast::internal
