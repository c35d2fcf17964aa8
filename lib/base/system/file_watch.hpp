#pragma once

#include <map>

#include "base/system/paths.hpp"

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
  std::map<fs::path, FileStatus> statuses_;
};

}  // namespace gridcast::internal
