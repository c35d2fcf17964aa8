#pragma once

#include <filesystem>
#include <string>
#include <string_view>

// The one way from a path to text, and the one way back. Text is UTF-8, whatever the system's paths
// are made of. A name on Linux that is not UTF-8 keeps its bytes in both directions.
namespace gridcast::internal {

namespace fs = std::filesystem;

/// With "/" between folders on every system.
std::string textOf(const fs::path& path);

fs::path pathOf(std::string_view text);

}  // namespace gridcast::internal
