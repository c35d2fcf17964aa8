#include "base/system/file_watch.hpp"

#include <sys/stat.h>

#include <algorithm>

namespace gridcast::internal {

FileWatch::Stamp FileWatch::stampOf(const fs::path& path) {
  struct stat status {};
  if (stat(path.c_str(), &status) != 0) return {};
  // The time of the last change, since a copy may keep that of the last write.
  return {static_cast<std::int64_t>(status.st_dev), static_cast<std::int64_t>(status.st_ino),
          status.st_size, status.st_ctim.tv_sec, status.st_ctim.tv_nsec};
}

void FileWatch::add(const fs::path& path) { stamps_.try_emplace(path, stampOf(path)); }

bool FileWatch::hasChanged() const {
  return std::any_of(stamps_.begin(), stamps_.end(),
                     [](const auto& entry) { return stampOf(entry.first) != entry.second; });
}

void FileWatch::renew() {
  for (auto& [path, stamp] : stamps_) stamp = stampOf(path);
}

}  // namespace gridcast::internal
