#pragma once

#include <string_view>

#include "scenes/import/draft.hpp"

// Levels that are a grid and nothing else. Their textures and their start are made up.
namespace gridcast::internal {

/// Whole numbers as text: 0 is open, and any other is a kind of wall.
void importNumberGrid(std::string_view bytes, const fs::path& level, Draft& draft);

/// A picture with one pixel a cell. Each wall gets the colour of its pixel.
void importPictureGrid(std::string_view bytes, const fs::path& level, Draft& draft);

}  // namespace gridcast::internal
