#include "scenes/map/foreign_map.hpp"

#include <fmt/format.h>

#include "base/core/text.hpp"
#include "base/system/shell.hpp"
#include "imaging/codec/file_facts.hpp"
#include "scenes/grids/number_grid.hpp"

namespace gridcast::internal {
namespace {

std::string importAdvice(const fs::path& file) {
  fs::path scene = fs::path(file).replace_extension(".json");
  for (int copy = 2; isOccupied(scene); ++copy)
    scene.replace_filename(pathOf(fmt::format("{}-{}.json", textOf(file.stem()), copy)));
  return "import turns it into a scene: " +
         shellCommand({"gridcast", "import", fileWord(file), "-o", fileWord(scene)});
}

std::string_view kindOfGrid(std::string_view text) {
  const auto has = [text](std::string_view letters) {
    return text.find_first_of(letters) != std::string_view::npos;
  };
  if (has("[{(")) return "an array of numbers";
  if (has(",;")) return "a CSV grid of numbers";
  return has("\t") ? "a TSV grid of numbers" : "a grid of numbers with spaces between them";
}

}  // namespace

std::optional<std::string> describeForeignMap(std::string_view bytes, const fs::path& file) {
  const auto format = formatNameOf(bytes);
  const std::string extension = extensionOf(file);
  std::string kind;
  if (format && bytes.find('\0') != std::string_view::npos) {
    kind = fmt::format("a {} picture", *format);
    if (!hasItem(kGridFormats, *format))
      return fmt::format("this is {}, not a text map; import takes it as a {}", kind,
                         alternatives(kGridFormats));
  } else if (extension == ".tmx" || extension == ".tmj" || extension == ".cub") {
    kind = extension == ".cub" ? "a .cub level" : "a Tiled level";
  } else if (isNumberGrid(bytes)) {
    kind = kindOfGrid(bytes);
  } else {
    return std::nullopt;
  }
  return fmt::format("this is {}, not a map with one character a cell; {}", kind,
                     importAdvice(file));
}

bool looksSpacedOut(std::span<const std::string_view> rows) {
  constexpr std::size_t kLongestCell = 3;
  std::size_t columns = 0;
  bool namesOpenCells = false;  // Then the spaces are not what stands for them.
  bool alternates = true;
  for (const std::string_view row : rows) {
    std::vector<std::string_view> cells = split(trimmed(row), ' ');
    std::erase(cells, "");
    if (cells.size() < 2 || (columns != 0 && cells.size() != columns)) return false;
    columns = cells.size();
    for (const std::string_view cell : cells) {
      if (cell.size() > 1 && (cell.size() > kLongestCell || !parseNumber<int>(cell))) return false;
      namesOpenCells = namesOpenCells || cell == "0" || cell == ".";
    }
    alternates = alternates && trimmed(row).size() == 2 * columns - 1;
  }
  return namesOpenCells || (alternates && columns > 2 && rows.size() > 1);
}

std::string spacedMapWarning(std::string_view bytes, const fs::path& file) {
  return fmt::format(
      "each space counts as an open cell, so this map is about twice as wide as it looks; if the "
      "spaces only separate the cells, {}",
      isNumberGrid(bytes) ? importAdvice(file)
                          : "remove them, or give import a file with a grid of numbers");
}

}  // namespace gridcast::internal
