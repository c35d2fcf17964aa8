#pragma once

#include <cstdint>
#include <utility>

namespace gridcast::internal {

/// The same for all names of one file.
using FileIdentity = std::pair<std::uint64_t, std::uint64_t>;

/// `Unknown` if the system will not tell, as without permission. `Other` is a pipe or a device.
enum class FileType { Missing, Unknown, Plain, Folder, Link, Other };

struct FileStatus {
  FileType type = FileType::Missing;
  FileIdentity identity;
  std::uint64_t size = 0;
  /// Of the last change, since a copy may keep that of the last write. Each system has its unit.
  std::int64_t time = 0;

  [[nodiscard]] bool exists() const {
    return type != FileType::Missing && type != FileType::Unknown;
  }
  bool operator==(const FileStatus&) const = default;
};

}  // namespace gridcast::internal
