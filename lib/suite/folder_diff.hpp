#pragma once

#include <array>
#include <optional>
#include <vector>

#include "suite/judge.hpp"
#include "system/threads.hpp"

namespace gridcast::internal {

/// Two pictures of one name.
struct FilePair {
  fs::path name;

  /// None after an error, and for files that we cannot decode but whose bytes are equal.
  std::optional<Comparison> comparison;
  std::string error;
  Warnings warnings;

  [[nodiscard]] bool differs() const { return comparison && comparison->verdict != Verdict::Same; }
};

struct FolderDiff {
  std::vector<FilePair> pairs;
  std::array<std::vector<fs::path>, 2> unmatched;  ///< The pictures that only one folder has.
  std::vector<fs::path> passedOver;                ///< Files that are no pictures.
};

/// Compares the pictures and videos under two folders. `out` gets a picture of each difference, and
/// loses those that an earlier comparison left there.
FolderDiff diffFolders(const std::array<fs::path, 2>& folders, const CompareLimits& limits,
                       const std::optional<fs::path>& out, const Threads& threads);

}  // namespace gridcast::internal
