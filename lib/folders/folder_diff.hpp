#pragma once

#include <array>
#include <optional>
#include <vector>

#include "results/results_folder.hpp"
#include "system/threads.hpp"

namespace gridcast::internal {

struct FolderOptions {
  std::array<fs::path, 2> folders;  ///< The first plays the part of the goldens.
  std::optional<fs::path>
      differences;                ///< Gets a picture of each, and loses those of earlier runs.
  std::vector<fs::path> reports;  ///< The files that will be written after the run.
  CompareLimits limits;
  Threads threads;
  Simd simd = Simd::Scalar;
};

struct FolderDiff {
  /// A case for each picture of the second folder, whose `source` it is; those that only the first
  /// has are orphans. One that passes with no comparison is a pair of files that we cannot decode,
  /// but whose bytes are equal.
  RunResult run;
  std::vector<fs::path> passedOver;  ///< Files that are no pictures.
};

/// Compares the pictures and videos under two folders. Failures are explained only if there is a
/// results folder to keep their pictures.
FolderDiff diffFolders(const FolderOptions& options, ResultsFolder* results);

}  // namespace gridcast::internal
