#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/core/error.hpp"

namespace gridcast::internal {

using NumberGrid = std::vector<std::vector<int>>;

/// Reads whole numbers as a spreadsheet saves them, or the array among a program's lines. Throws an
/// Error if there is no such grid. `notes` gets what was left out.
NumberGrid readNumberGrid(std::string_view bytes, const std::string& file, Warnings& notes);

/// Whether a file holds such a grid, with two or more numbers in every row.
bool isNumberGrid(std::string_view bytes);

}  // namespace gridcast::internal
