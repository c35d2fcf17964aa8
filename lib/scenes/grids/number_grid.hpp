#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace gridcast::internal {

using NumberGrid = std::vector<std::vector<int>>;

/// Reads whole numbers between commas, semicolons, tabs or spaces, as spreadsheets save them or as
/// an array in C, JavaScript or Python. An empty field is 0. Throws an Error if it is no such grid.
NumberGrid readNumberGrid(std::string_view text, const std::string& file);

/// Whether `text` is such a grid, with two or more numbers in every row.
bool isNumberGrid(std::string_view text);

}  // namespace gridcast::internal
