#pragma once

#include <filesystem>
#include <string>
#include <string_view>

// The one way from a path to text, and the one way back. Text is UTF-8, whatever the system's paths
// are made of. A name on Linux that is not UTF-8 keeps its bytes in both directions.
namespace gridcast::internal {

namespace fs = std::filesystem;

inline std::string textOf(const fs::path& path) {
  const std::u8string text = path.u8string();
  return {text.begin(), text.end()};
}

inline fs::path pathOf(std::string_view text) { return std::u8string(text.begin(), text.end()); }

}  // namespace gridcast::internal
