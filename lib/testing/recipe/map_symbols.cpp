#include "testing/recipe/map_symbols.hpp"

#include <utf8/checked.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/core/limits.hpp"

namespace gridcast::internal {
namespace {

using Symbols = std::vector<std::string>;

constexpr int kWindowSide = 160;

Symbols symbolsOf(const nlohmann::json& rows, int y) {
  Symbols symbols;
  if (y < 0 || y >= std::ssize(rows)) return symbols;
  if (!rows[y].is_string()) {
    for (const nlohmann::json& number : rows[y])
      symbols.push_back(std::to_string(number.get<std::int64_t>()));
    return symbols;
  }
  const auto& text = rows[y].get_ref<const std::string&>();
  for (auto next = text.begin(); next != text.end();) {
    const auto start = next;
    utf8::next(next, text.end());
    symbols.emplace_back(start, next);
  }
  return symbols;
}

nlohmann::json rowOf(std::span<const std::string> symbols) {
  const auto isLongNumber = [](const std::string& symbol) {
    return symbol.size() > 1 && parseNumber<std::int64_t>(symbol);
  };
  nlohmann::json row = nlohmann::json::array();
  std::string text;
  for (const std::string& symbol : symbols) {
    row.push_back(parseNumber<std::int64_t>(symbol).value_or(0));
    text += symbol.empty() ? "." : symbol;
  }
  return std::any_of(symbols.begin(), symbols.end(), isLongNumber) ? row : nlohmann::json(text);
}

bool isWhole(const nlohmann::json& window) {
  return std::max(window.at("size").at(0).get<int>(), window.at("size").at(1).get<int>()) <=
         kWindowSide;
}

}  // namespace

nlohmann::json windowOf(const nlohmann::json& rows, Size size, Cell centre) {
  const auto startOf = [](int middle, int side) {
    return std::max(0, std::min(middle - kWindowSide / 2, side - kWindowSide));
  };
  const Cell origin{startOf(centre.x, size.width), startOf(centre.y, size.height)};
  nlohmann::json window{{"size", {size.width, size.height}},
                        {"origin", {origin.x, origin.y}},
                        {"rows", nlohmann::json::array()}};
  if (isWhole(window)) {
    window["rows"] = rows;
    return window;
  }
  for (int y = origin.y; y < std::min(size.height, origin.y + kWindowSide); ++y) {
    const Symbols symbols = symbolsOf(rows, y);
    const std::span rest =
        std::span(symbols).subspan(std::min<std::size_t>(origin.x, symbols.size()));
    window["rows"].push_back(rowOf(rest.first(std::min<std::size_t>(kWindowSide, rest.size()))));
  }
  return window;
}

std::vector<CellEdit> editsBackTo(const nlohmann::json& window, const nlohmann::json& rows) {
  const auto coordinate = [&](int axis) {
    return std::clamp(window.at("origin").at(axis).get<int>(), 0, limits::kMapSide);
  };
  const Cell origin{coordinate(0), coordinate(1)};
  const int height =
      isWhole(window) ? std::max(kWindowSide, static_cast<int>(rows.size())) : kWindowSide;
  const auto symbolAt = [](const Symbols& symbols, int x) {
    return x < std::ssize(symbols) ? symbols[x] : "";
  };
  std::vector<CellEdit> edits;
  for (int y = 0; y < height; ++y) {
    const Symbols before = symbolsOf(window.at("rows"), y);
    const Symbols now = symbolsOf(rows, origin.y + y);
    const int width =
        isWhole(window) ? static_cast<int>(std::max(before.size(), now.size())) : kWindowSide;
    for (int x = 0; x < width; ++x) {
      if (symbolAt(before, x) != symbolAt(now, origin.x + x))
        edits.push_back({{origin.x + x, origin.y + y}, symbolAt(before, x)});
    }
  }
  return edits;
}

std::optional<std::vector<Cell>> cellsBetween(const nlohmann::json& before,
                                              const nlohmann::json& after) {
  if (!isWhole(before) || !isWhole(after)) return std::nullopt;
  std::vector<Cell> cells;
  for (const CellEdit& edit : editsBackTo(before, after.at("rows"))) cells.push_back(edit.cell);
  return cells;
}

nlohmann::json rowsBackTo(const nlohmann::json& window, const nlohmann::json& rows) {
  return isWhole(window) ? window.at("rows") : withEdits(rows, editsBackTo(window, rows));
}

nlohmann::json withEdits(nlohmann::json rows, std::span<const CellEdit> edits) {
  for (auto edit = edits.begin(); edit != edits.end();) {
    const int y = edit->cell.y;
    Symbols symbols = symbolsOf(rows, y);
    for (; edit != edits.end() && edit->cell.y == y; ++edit) {
      symbols.resize(std::max<std::size_t>(symbols.size(), edit->cell.x + 1));
      symbols[edit->cell.x] = edit->symbol;
    }
    while (std::ssize(rows) <= y) rows.push_back("");
    rows[y] = rowOf(symbols);
  }
  return rows;
}

}  // namespace gridcast::internal
