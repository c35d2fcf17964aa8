#include "scenes/grids/number_grid.hpp"

#include <algorithm>

#include "base/core/text.hpp"
#include "base/text/text_file.hpp"
#include "scenes/grids/array_grid.hpp"
#include "scenes/grids/table_grid.hpp"

namespace gridcast::internal {

NumberGrid readNumberGrid(std::string_view bytes, const std::string& file, Warnings& notes) {
  // Excel's "CSV (Macintosh)" ends its lines in CR alone.
  const std::string text = replaceAll(replaceAll(bytes, "\r\n", "\n"), "\r", "\n");
  const GridText source(plainText(text, file), file);
  const bool hasBrackets = source.text().find_first_of("[{(]})") != std::string_view::npos;
  return hasBrackets ? readArrayGrid(source, notes) : readTableGrid(source, notes);
}

bool isNumberGrid(std::string_view bytes) {
  try {
    Warnings notes;
    const NumberGrid grid = readNumberGrid(bytes, "", notes);
    return std::all_of(grid.begin(), grid.end(), [](const auto& row) { return row.size() > 1; });
  } catch (const Error&) {
    return false;
  }
}

}  // namespace gridcast::internal
