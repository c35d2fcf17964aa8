#pragma once

#include <array>
#include <cstdint>
#include <map>

#include "base/core/path_text.hpp"

namespace gridcast::internal {

/// Tells whether files have been written, replaced, created or deleted. It asks for each path anew,
/// which unlike inotify also serves for links, missing folders and network file systems.
class FileWatch {
 public:
  /// Call it before the file is read, so that no change falls between the two.
  void add(const fs::path& path);

  [[nodiscard]] bool hasChanged() const;

  /// Forgets the changes so far.
  void renew();

 private:
  using Stamp = std::array<std::int64_t, 5>;
  static Stamp stampOf(const fs::path& path);

  std::map<fs::path, Stamp> stamps_;
};

}  // namespace gridcast::internal
