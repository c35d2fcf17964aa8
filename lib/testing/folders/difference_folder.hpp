#pragma once

#include <set>

#include "base/simd/target.hpp"
#include "imaging/image/image.hpp"
#include "ownership/ownership.hpp"

namespace gridcast::internal {

/// The pictures that `diff -o` writes for two folders.
class DifferenceFolder {
 public:
  /// Clears away those of earlier runs. `pairs` are the pictures of the first folder.
  DifferenceFolder(fs::path folder, const std::vector<fs::path>& pairs, const Ownership& ownership,
                   Simd simd);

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
