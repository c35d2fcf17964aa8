#pragma once

#include <set>

#include "folders/folder_diff.hpp"
#include "system/inputs.hpp"

namespace gridcast::internal {

/// The pictures that `diff -o` writes for two folders.
class DifferenceFolder {
 public:
  /// Clears away those of earlier runs. `names` are the pictures in each of the two folders.
  DifferenceFolder(const FolderOptions& options, const std::array<std::vector<fs::path>, 2>& names);

  /// Any thread may call it.
  void add(const fs::path& pair, const Image& picture) const;

 private:
  [[nodiscard]] fs::path nameFor(fs::path pair) const;
  [[nodiscard]] bool isUnmarkedDifference(const fs::path& file) const;

  fs::path folder_;
  Simd simd_;
  std::set<fs::path> pairs_;
  Inputs inputs_;
};

}  // namespace gridcast::internal
