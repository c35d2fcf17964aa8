#pragma once

#include <optional>
#include <string>

#include "base/core/path_text.hpp"

#include "base/system/paths.hpp"

namespace gridcast::internal {

/// Empty if it is not set.
std::string environmentValue(const char* name);

/// Text that no other process of this machine has had since it started.
std::string thisProcess();

/// Whether the process that such a text names is still there.
bool isRunning(const std::string& process);

/// The same text for the program that started this one, perhaps through shells, if it has that
/// name.
std::optional<std::string> parentProcessNamed(std::string_view name);

/// The file of this program, or nothing if the system does not tell.
fs::path thisProgram();

/// The cores that this process may run on, or fewer if its control group has a smaller quota.
int usableCores();

/// For work that takes and frees the same large buffers again and again. The allocator would give
/// each back to the kernel, which then clears it anew page by page.
void keepFreedMemory();

}  // namespace gridcast::internal
