#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "base/system/paths.hpp"

// Advice for a `map` that is in another format.
namespace gridcast::internal {

/// The formats that `import` takes with one pixel a cell.
constexpr std::array<std::string_view, 3> kGridFormats{"PNG", "WebP", "BMP"};

/// What a file that failed as a map really is and how to use it, if we can tell.
std::optional<std::string> describeForeignMap(std::string_view bytes, const fs::path& file);

/// Whether the rows seem to have spaces between their cells, as in "1 0 1".
bool looksSpacedOut(std::span<const std::string_view> rows);

/// The warning for such a map. `bytes` and `file` are empty if it stands in the scene.
std::string spacedMapWarning(std::string_view bytes, const fs::path& file);

}  // namespace gridcast::internal
