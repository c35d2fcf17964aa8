#pragma once

#include <vector>

#include "scenes/grids/grid_text.hpp"

namespace gridcast::internal {

/// What stands between two brackets in a program's text, in any language that writes arrays so.
struct Bracketed {
  std::string_view opening;
  std::vector<Bracketed> children;  ///< An empty one, as in "new int[]", counts as a word.

  std::vector<int> cells;                 ///< A word that is no cell counts as a 0.
  std::vector<std::size_t> lineStarts;    ///< Into `cells`. A semicolon begins a line too.
  std::optional<std::string_view> stray;  ///< The first such word, or a comma after no cell.

  bool hasWords = false;       ///< Also those that lead up to a bracket, as in "vec![".
  bool hasStatements = false;  ///< It has "=", ":" or ";".
};

/// The whole text, as if it stood in brackets.
Bracketed readBrackets(const GridText& source);

}  // namespace gridcast::internal
