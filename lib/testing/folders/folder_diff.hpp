#pragma once

#include <array>
#include <optional>
#include <vector>

#include "base/system/threads.hpp"
#include "testing/results/results_folder.hpp"

namespace gridcast::internal {

/// The first plays the part of the goldens.
using BothFolders = std::array<fs::path, 2>;

struct FolderOptions {
  BothFolders folders;
  std::optional<fs::path> differences;  ///< Gets a picture of each, in place of earlier ones.
  CompareLimits limits;                 ///< These beat those of gridcast.json.
  Backend backend;
  Threads threads;
  Simd simd = Simd::Scalar;
};

/// The files under two folders, relative to them and sorted.
struct FolderListing {
  std::array<std::vector<fs::path>, 2> pictures;  ///< Videos and arrays too.
  std::vector<fs::path> ofBackend;  ///< Those of the first folder that are the back end's own.
  std::vector<fs::path> ofNoCase;   ///< Those of the second whose folders begin with "@".
  std::vector<fs::path> passedOver;
  std::vector<fs::path> inputs;  ///< The pictures of both, with their folders.
};

FolderListing listFolders(const BothFolders& folders, const Backend& backend);

/// Gives a case for each picture of the second folder, whose `source` it is; those that only the
/// first has are orphans. One that passes with no comparison is a pair of files that we cannot
/// decode, but whose bytes are equal. Failures are explained only if there is a results folder.
RunResult diffFolders(const FolderOptions& options, const FolderListing& listing,
                      const Ownership& ownership, ResultsFolder* results);

}  // namespace gridcast::internal
