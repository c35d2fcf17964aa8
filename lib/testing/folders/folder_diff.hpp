#pragma once

#include <array>
#include <optional>
#include <vector>

#include "base/system/threads.hpp"
#include "testing/folders/difference_folder.hpp"
#include "testing/results/results_folder.hpp"

namespace gridcast::internal {

/// The first plays the part of the goldens.
using BothFolders = std::array<fs::path, 2>;

struct DiffOptions {
  std::optional<fs::path> differences;  ///< Gets a picture of each, in place of earlier ones.
  CompareLimits limits;                 ///< These beat those of gridcast.json.
  Threads threads;
  Simd simd = bestSimd();
};

/// Clears what earlier runs left in both kinds of output, which must lie outside the `inputs`.
std::optional<DifferenceFolder> prepareOutputs(const DiffOptions& options,
                                               const BothFolders& inputs,
                                               const std::vector<fs::path>& pictures,
                                               const Ownership& ownership,
                                               const ResultsFolder* results);

/// The files under two folders, relative to them and sorted.
struct FolderListing {
  BothFolders folders;
  Backend backend;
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
RunResult diffFolders(const DiffOptions& options, const FolderListing& listing,
                      const Ownership& ownership, ResultsFolder* results);

}  // namespace gridcast::internal
