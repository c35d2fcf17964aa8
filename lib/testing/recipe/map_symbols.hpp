#pragma once

#include <nlohmann/json_fwd.hpp>
#include <span>
#include <string>
#include <vector>

#include "engine/world/world.hpp"

namespace gridcast::internal {

// A map as its author wrote it: a JSON list of rows, each a string or a list of numbers.

/// The part of a map that a recipe holds: `rows`, their `origin`, and the whole map's `size`. It is
/// all of a map of up to 160 cells a side, and otherwise that much around `centre`.
nlohmann::json windowOf(const nlohmann::json& rows, Size size, Cell centre);

struct CellEdit {
  Cell cell;
  std::string symbol;  ///< Empty beyond the end of a row.
};

/// The cells in which `rows` differ from a recipe's window, with the window's symbols.
std::vector<CellEdit> editsBackTo(const nlohmann::json& window, const nlohmann::json& rows);

/// The cells in which two windows differ, or nothing if those do not show where the maps do.
std::optional<std::vector<Cell>> cellsBetween(const nlohmann::json& before,
                                              const nlohmann::json& after);

/// The rows as they were when the window was taken, as far as it tells.
nlohmann::json rowsBackTo(const nlohmann::json& window, const nlohmann::json& rows);

nlohmann::json withEdits(nlohmann::json rows, std::span<const CellEdit> edits);

}  // namespace gridcast::internal
