#pragma once

#include <set>

#include "testing/folders/folder_diff.hpp"

namespace gridcast::internal {

/// Throws an Error if an output folder lies in one of the two that are compared.
void refuseFolderAmongInputs(const FolderOptions& options, const fs::path& folder);

/// The pictures that `diff -o` writes for two folders.
class DifferenceFolder {
 public:
  /// Clears away those of earlier runs. `pairs` are the pictures of the first folder.
  DifferenceFolder(const FolderOptions& options, const std::vector<fs::path>& pairs,
                   const Ownership& ownership);

  /// Any thread may call it.
  void add(const fs::path& pair, const Image& picture) const;

 private:
  [[nodiscard]] fs::path nameFor(fs::path pair) const;

  fs::path folder_;
  Simd simd_;
  std::set<fs::path> pairs_;
  const Ownership& ownership_;
};

}  // namespace gridcast::internal
