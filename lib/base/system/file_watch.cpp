#include "base/system/file_watch.hpp"

#include <algorithm>

namespace gridcast::internal {

void FileWatch::add(const fs::path& path) { statuses_.try_emplace(path, statusOf(path)); }

bool FileWatch::hasChanged() const {
  return std::any_of(statuses_.begin(), statuses_.end(),
                     [](const auto& entry) { return statusOf(entry.first) != entry.second; });
}

void FileWatch::renew() {
  for (auto& [path, status] : statuses_) status = statusOf(path);
}

}  // namespace gridcast::internal
