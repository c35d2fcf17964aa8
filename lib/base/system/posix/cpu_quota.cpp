#include "base/system/posix/cpu_quota.hpp"

#include <algorithm>

#include "base/core/text.hpp"
#include "base/system/file.hpp"

namespace gridcast::internal {
namespace {

constexpr std::size_t kLongestSetting = 4096;

/// Version 2 of control groups has "QUOTA PERIOD" in one file, and version 1 has two files.
std::optional<int> quotaIn(const fs::path& group) {
  const auto read = [&](const char* name) {
    return std::string(trimmed(readStart(group / name, kLongestSetting)));
  };
  std::string text = read("cpu.max");
  if (text.empty()) text = read("cpu.cfs_quota_us") + ' ' + read("cpu.cfs_period_us");
  const auto times = parseNumbers<std::int64_t>(text, ' ', 2);
  if (!times || times->front() <= 0 || times->back() <= 0) return std::nullopt;
  return static_cast<int>((times->front() + times->back() - 1) / times->back());
}

}  // namespace

std::optional<int> cpuQuota(const fs::path& root) {
  std::optional<int> least;
  const std::string groups = readStart(root / "proc/self/cgroup", kLongestSetting);
  for (const std::string_view line : split(groups, '\n')) {
    const std::vector<std::string_view> fields = split(line, ':');  // Number, controllers, path.
    if (fields.size() < 3) continue;
    const std::vector<std::string_view> controllers = split(fields[1], ',');
    const bool isUnified = fields[1].empty();
    if (!isUnified && std::count(controllers.begin(), controllers.end(), "cpu") == 0) continue;
    // A container may see its own group as the top one, whatever the path says.
    fs::path group = root / "sys/fs/cgroup" / (isUnified ? "" : "cpu");
    for (const fs::path& part : pathOf(line.substr(fields[0].size() + fields[1].size() + 2))) {
      group /= part.relative_path();
      if (const auto quota = quotaIn(group)) least = std::min(least.value_or(*quota), *quota);
    }
  }
  return least;
}

}  // namespace gridcast::internal
