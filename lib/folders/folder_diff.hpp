#pragma once

#include <array>
#include <optional>
#include <vector>

#include "results/result.hpp"
#include "system/threads.hpp"

namespace gridcast::internal {

struct FolderOptions {
  std::array<fs::path, 2> folders;  ///< The first plays the part of the goldens.
  std::optional<fs::path>
      differences;  ///< Gets a picture of each, and loses those of earlier runs.
  CompareLimits limits;
  Threads threads;
  Simd simd = Simd::Scalar;
};

struct FolderDiff {
  /// A case for each name that both folders have. One that passes with no comparison is a pair of
  /// files that we cannot decode, but whose bytes are equal.
  RunResult run;
  std::array<std::vector<fs::path>, 2> unmatched;  ///< The pictures that only one folder has.
  std::vector<fs::path> passedOver;                ///< Files that are no pictures.
};

/// Compares the pictures and videos under two folders.
FolderDiff diffFolders(const FolderOptions& options);

}  // namespace gridcast::internal
