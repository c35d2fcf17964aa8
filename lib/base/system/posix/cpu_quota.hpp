#pragma once

#include <optional>

#include "base/core/path_text.hpp"

namespace gridcast::internal {

/// The least CPU quota, in whole cores rounded up, of this process's control group and those above
/// it. `root` is where /proc and /sys are.
std::optional<int> cpuQuota(const fs::path& root);

}  // namespace gridcast::internal
