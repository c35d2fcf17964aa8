#pragma once

#include <chrono>
#include <string>
#include <vector>

#include "compare/limits.hpp"
#include "core/shard.hpp"
#include "results/result.hpp"
#include "scene/scene_reader.hpp"
#include "simd/target.hpp"
#include "system/threads.hpp"

namespace gridcast::internal {

struct SuiteOptions {
  fs::path scenes = "scenes";
  std::optional<fs::path> suite;  ///< The folder that names count from, if the user says.
  fs::path golden = kDefaultGoldens;
  fs::path out = kDefaultResults;
  std::vector<fs::path>
      reports;  ///< The files that will be written after the run. They may not be inputs.
  bool update = false;
  bool prune = false;
  std::vector<std::string> filters;
  Shard shard;
  CompareLimits limits;  ///< These beat the scenes' own.
  Overrides overrides;
  Simd simd = bestSimd();
  Threads threads;
  std::vector<std::string> program;  ///< Another renderer to run in place of ours.
  std::chrono::duration<double> timeLimit{60};

  [[nodiscard]] fs::path goldenOf(const std::string& caseName) const {
    return golden / (caseName + ".png");
  }
};

}  // namespace gridcast::internal
