#pragma once

#include <set>

#include "suite/options.hpp"

namespace gridcast::internal {

/// Where the scenes of a run stand in their suite. That decides the cases' names and goldens, and
/// goes by which files they are, not by how their path was typed. docs/testing.md has the rules.
struct Layout {
  fs::path scenes;  ///< The file or folder to run, as a path through the suite.
  fs::path suite;   ///< The folder that names count from.
  fs::path part;    ///< The way from there to `scenes`; empty for the whole suite.
  bool isOneScene = false;

  /// Other folders whose scenes may have goldens in the same place.
  std::vector<fs::path> rivals;

  /// Whether a case of this name would be among the run's, if it existed.
  [[nodiscard]] bool covers(const std::string& caseName) const;
};

Layout findLayout(const SuiteOptions& options);

/// Tells which scene under a folder has a case of some name, and reads only those that might.
class SceneIndex {
 public:
  explicit SceneIndex(fs::path folder) : folder_(std::move(folder)) {}

  std::optional<fs::path> sceneOf(const std::string& caseName);

 private:
  bool hasCase(const fs::path& scene, const std::string& stem, const std::string& caseName);

  fs::path folder_;
  std::set<fs::path> read_;
  std::set<std::string> names_;
  std::set<fs::path> broken_;
};

}  // namespace gridcast::internal
