#pragma once

#include <string_view>

#include "base/core/raster.hpp"

namespace gridcast::internal {

constexpr std::size_t kLongestLabel = 1000;

/// Whether the built-in font has all of it: printable ASCII and line breaks.
bool canLetter(std::string_view text);

/// Writes white text with a dark outline in the middle of `area`, as large as fits with a margin.
void drawLabel(Bitmap& picture, Rect area, std::string_view text);

}  // namespace gridcast::internal
