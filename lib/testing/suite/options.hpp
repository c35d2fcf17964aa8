#pragma once

#include <chrono>
#include <string>
#include <vector>

#include "base/core/shard.hpp"
#include "base/simd/target.hpp"
#include "base/system/threads.hpp"
#include "imaging/compare/limits.hpp"
#include "scenes/reader/scene_reader.hpp"
#include "testing/project/golden_place.hpp"
#include "testing/project/project.hpp"

namespace gridcast::internal {

/// The folders of a run, as far as the user names them.
struct SuitePlaces {
  std::optional<fs::path> scenes;
  std::optional<fs::path> suite;  ///< The folder that names count from.
  std::optional<fs::path> golden;
  std::optional<fs::path> out;

  /// What the default names count from.
  [[nodiscard]] fs::path project() const { return scenes || golden ? fs::path() : findProject(); }
  [[nodiscard]] fs::path goldenFolder() const {
    return golden.value_or(project() / kDefaultGoldens);
  }
  [[nodiscard]] fs::path resultsFolder() const { return out.value_or(project() / kDefaultResults); }
};

/// A program to run for each case in place of our renderer.
struct OtherRenderer {
  std::vector<std::string> command;  ///< Empty if there is none.
  std::chrono::duration<double> timeLimit{60};
};

struct SuiteOptions {
  SuitePlaces places;
  bool update = false;
  bool prune = false;
  std::vector<std::string> filters;
  Shard shard;
  CompareLimits limits;  ///< These beat the scenes' own.
  Overrides overrides;
  Backend backend;
  Simd simd = bestSimd();
  Threads threads;
  OtherRenderer other;
};

}  // namespace gridcast::internal
