#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "base/core/raster.hpp"
#include "scenes/import/draft.hpp"
#include "scenes/import/options.hpp"

namespace gridcast::internal {

/// A line of a .cub file.
struct CubLine {
  int number = 0;
  std::string_view text;
};

/// The map of a .cub level, with one symbol a cell whichever way it was spaced.
class CubMap {
 public:
  /// `meanings` are the symbols that the user has explained, which are then no starts.
  CubMap(const std::vector<CubLine>& lines, const std::map<char, SymbolMeaning>& meanings,
         std::string file, Draft& draft);

  /// Where a symbol other than 0, 1 and the start is first found, and whether it closes the map.
  struct Extra {
    std::string place;
    bool isOnRim = false;
  };
  [[nodiscard]] const std::map<char, Extra>& extras() const { return extras_; }

  [[nodiscard]] const Json& player() const { return player_; }

  /// Writes the rows, and a note if an open cell lies on the rim. `walls` are the symbols that
  /// close it.
  void describe(std::string_view walls, Draft& draft) const;

  /// What stands in the scene for one of the extras.
  static std::string sceneSymbol(char symbol);

 private:
  struct CellRow {
    int line = 0;
    std::string cells;
    std::vector<int> columns;  ///< Of each cell in its line, from 1.
  };

  void readRows(const std::vector<CubLine>& lines, Draft& draft);
  void addTab(CellRow& row, std::size_t at, std::size_t indent, Draft& draft) const;
  void addExtra(char symbol, Cell cell);
  void readSymbols(const std::map<char, SymbolMeaning>& meanings);
  [[nodiscard]] bool isOnRim(Cell cell) const;
  [[nodiscard]] std::string placeOf(Cell cell) const;
  [[noreturn]] void fail(int line, std::string_view cause) const;

  std::string file_;
  std::vector<CellRow> rows_;
  std::map<char, Extra> extras_;
  Json player_;
};

}  // namespace gridcast::internal
