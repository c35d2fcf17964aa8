#pragma once

#include "base/system/paths.hpp"

namespace gridcast::internal {

/// TMPDIR, or else the system's folder for them.
fs::path folderForTemporaries();

/// A new private folder in there, which is deleted with all in it.
class TemporaryFolder {
 public:
  TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  [[nodiscard]] const fs::path& path() const { return path_; }

  /// Writes a file in it, in place of any of that name, and returns its path.
  fs::path add(const fs::path& name, std::string_view bytes);

 private:
  fs::path path_;
};

}  // namespace gridcast::internal
