#include "scenes/import/cub_map.hpp"

#include <fmt/format.h>

#include "base/core/error.hpp"
#include "base/core/limits.hpp"
#include "base/core/text.hpp"
#include "base/text/text_file.hpp"

namespace gridcast::internal {
namespace {

/// In the order of their headings.
constexpr std::string_view kStarts = "ESWN";
constexpr std::string_view kBlanks = " \t";
constexpr int kTabWidth = 4;

enum class Spacing {
  None,
  Single,  ///< Every other column is a cell, which may be a space itself.
  Loose,   ///< No blank is a cell.
};

/// The first edition of the exercise put a space between cells.
Spacing spacingOf(const std::vector<CubLine>& lines) {
  bool hasOddColumn = false;
  bool hasGap = false;
  for (const CubLine& line : lines) {
    std::size_t previous = std::string_view::npos;
    for (std::size_t at = line.text.find_first_not_of(kBlanks); at != std::string_view::npos;
         at = line.text.find_first_not_of(kBlanks, at + 1)) {
      if (previous != std::string_view::npos && at == previous + 1) return Spacing::None;
      hasGap = hasGap || previous != std::string_view::npos;
      hasOddColumn = hasOddColumn || at % 2 == 1;
      previous = at;
    }
  }
  if (!hasGap) return Spacing::None;
  return hasOddColumn ? Spacing::Loose : Spacing::Single;
}

}  // namespace

CubMap::CubMap(const std::vector<CubLine>& lines, const std::map<char, SymbolMeaning>& meanings,
               std::string file, Draft& draft)
    : file_(std::move(file)) {
  readRows(lines, draft);
  readSymbols(meanings);
}

void CubMap::readRows(const std::vector<CubLine>& lines, Draft& draft) {
  const Spacing spacing = spacingOf(lines);
  if (spacing != Spacing::None)
    draft.note("took the spaces between the map's symbols for separators, not for cells");
  for (const auto& [number, text] : lines) {
    if (rows_.size() == limits::kMapSide) fail(number, limits::mapTooLarge());
    CellRow& row = rows_.emplace_back(CellRow{number});
    const std::size_t indent = text.find_first_not_of(kBlanks);
    for (std::size_t at = 0, end = text.find_last_not_of(kBlanks) + 1; at < end; ++at) {
      const bool isBlank = kBlanks.find(text[at]) != std::string_view::npos;
      if ((spacing == Spacing::Single && at % 2 == 1) || (spacing == Spacing::Loose && isBlank))
        continue;
      if (text[at] == '\t' && spacing == Spacing::None) {
        addTab(row, at, indent, draft);
      } else {
        row.cells += isBlank ? ' ' : text[at];
      }
      row.columns.resize(row.cells.size(), static_cast<int>(at) + 1);
      if (row.cells.size() > limits::kMapSide) fail(number, limits::mapTooLarge());
    }
  }
}

void CubMap::addTab(CellRow& row, std::size_t at, std::size_t indent, Draft& draft) const {
  if (at > indent) {
    fail(row.line, fmt::format("found a tab in column {}, and cannot tell how many cells it "
                               "stands for; use spaces",
                               at + 1));
  }
  draft.note(fmt::format("took each tab before a row of the map for {} spaces", kTabWidth));
  row.cells.append(kTabWidth, ' ');
}

void CubMap::addExtra(char symbol, Cell cell) {
  const auto [extra, isNew] = extras_.try_emplace(symbol);
  if (isNew) extra->second.place = placeOf(cell);
  if (isOnRim(cell)) extra->second.isOnRim = true;
}

void CubMap::readSymbols(const std::map<char, SymbolMeaning>& meanings) {
  bool hasStart = false;
  for (int y = 0; y < std::ssize(rows_); ++y) {
    CellRow& row = rows_[y];
    for (int x = 0; x < std::ssize(row.cells); ++x) {
      const char symbol = row.cells[x];
      if (symbol == ' ' || symbol == '0' || symbol == '1') continue;
      if (static_cast<unsigned char>(symbol) < '!' || static_cast<unsigned char>(symbol) > '~') {
        fail(row.line, fmt::format("found {} in column {}; a map's symbols are printable ASCII",
                                   inQuotes(validUtf8(row.cells.substr(x, 1))), row.columns[x]));
      }
      const std::size_t start = kStarts.find(symbol);
      if (start == std::string_view::npos || meanings.contains(symbol)) {
        addExtra(symbol, {x, y});
        continue;
      }
      if (std::exchange(hasStart, true)) {
        fail(row.line,
             "found a second start; the map needs exactly one of N, S, E or W, and --symbol says "
             "if one of them means something else");
      }
      player_ = Json::object({{"x", x + 0.5}, {"y", y + 0.5}, {"heading", 90 * start}});
      row.cells[x] = '0';
    }
  }
  if (!hasStart)
    throw Error({file_}, "found no map with a start in it; expected one of N, S, E or W");
}

bool CubMap::isOnRim(Cell cell) const {
  const auto isOutside = [&](int x, int y) {
    return y < 0 || y >= std::ssize(rows_) || x < 0 || x >= std::ssize(rows_[y].cells) ||
           rows_[y].cells[x] == ' ';
  };
  return isOutside(cell.x - 1, cell.y) || isOutside(cell.x + 1, cell.y) ||
         isOutside(cell.x, cell.y - 1) || isOutside(cell.x, cell.y + 1);
}

std::string CubMap::placeOf(Cell cell) const {
  return fmt::format("line {}, column {}", rows_[cell.y].line, rows_[cell.y].columns[cell.x]);
}

void CubMap::fail(int line, std::string_view cause) const {
  throw Error({file_, fmt::format("line {}", line)}, cause);
}

std::string CubMap::sceneSymbol(char symbol) {
  // The scene has these two for 1 and 0.
  if (symbol == '#') return "§";
  if (symbol == '.') return "·";
  return {symbol};
}

void CubMap::describe(std::string_view walls, Draft& draft) const {
  bool isClosed = true;
  for (int y = 0; y < std::ssize(rows_); ++y) {
    std::string& row = draft.rows.emplace_back();
    for (int x = 0; x < std::ssize(rows_[y].cells); ++x) {
      const char symbol = rows_[y].cells[x];
      if (symbol == '0' || symbol == '1') {
        row += symbol == '1' ? '#' : '.';
      } else {
        row += sceneSymbol(symbol);
      }
      if (!isClosed || symbol == ' ' || walls.find(symbol) != std::string_view::npos ||
          !isOnRim({x, y}))
        continue;
      isClosed = false;
      draft.note(fmt::format(
          "{}: the map is not closed; this open cell lies next to a space or the map's edge",
          placeOf({x, y})));
    }
  }
}

}  // namespace gridcast::internal
