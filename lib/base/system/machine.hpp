#pragma once

#include <optional>
#include <string>

#include "base/system/paths.hpp"

namespace gridcast::internal {

/// Empty if it is not set.
std::string environmentValue(const char* name);

/// The cores that this process may run on, or fewer if its control group has a smaller quota.
int usableCores();

/// The least CPU quota, in whole cores rounded up, of this process's control group and those above
/// it. `root` is where /proc and /sys are.
std::optional<int> cpuQuota(const fs::path& root);

/// For work that takes and frees the same large buffers again and again. The allocator would give
/// each back to the kernel, which then clears it anew page by page.
void keepFreedMemory();

}  // namespace gridcast::internal
