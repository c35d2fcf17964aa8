#include "scenes/import/grid.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <map>
#include <set>

#include "base/core/error.hpp"
#include "base/core/limits.hpp"
#include "imaging/codec/image_reader.hpp"
#include "imaging/codec/webp.hpp"
#include "imaging/draw/gradient.hpp"
#include "scenes/grids/grid_text.hpp"
#include "scenes/import/placeholder.hpp"
#include "scenes/import/tiled_layer.hpp"

namespace gridcast::internal {
namespace {

/// More kinds of wall than this mean a photograph or a table of something else.
constexpr std::size_t kMostWallKinds = 4096;

bool isOpen(const NumberGrid& grid, Cell cell) {
  return cell.y >= 0 && cell.y < std::ssize(grid) && cell.x >= 0 &&
         cell.x < std::ssize(grid[cell.y]) && grid[cell.y][cell.x] == 0;
}

std::optional<Cell> mostCentralOpenCell(const NumberGrid& grid) {
  std::optional<Cell> best;
  std::ptrdiff_t least = PTRDIFF_MAX;
  for (int y = 0; y < std::ssize(grid); ++y) {
    for (int x = 0; x < std::ssize(grid[y]); ++x) {
      const auto distance =
          std::abs(2 * x + 1 - std::ssize(grid[y])) + std::abs(2 * y + 1 - std::ssize(grid));
      if (grid[y][x] != 0 || distance >= least) continue;
      least = distance;
      best = Cell{x, y};
    }
  }
  return best;
}

void refuseManyKinds(std::size_t kinds, const fs::path& level) {
  if (kinds <= kMostWallKinds) return;
  throw Error({level},
              fmt::format("it has more kinds of wall than the limit of {}", kMostWallKinds));
}

void finish(NumberGrid grid, const fs::path& level, Draft& draft) {
  const auto start = mostCentralOpenCell(grid);
  if (!start) throw Error({level}, "every cell is a wall; expected an open one for the camera");
  const int heading = headingOfLongestView(*start, [&](Cell cell) { return isOpen(grid, cell); });
  draft.settings.emplace_back(
      "player", Json::object({{"x", start->x + 0.5}, {"y", start->y + 0.5}, {"heading", heading}}));
  const auto isShort = [&](const auto& row) { return row.size() != grid.front().size(); };
  if (std::any_of(grid.begin(), grid.end(), isShort))
    draft.note("the rows differ in length; the shorter ones end in open cells");
  draft.numbers = std::move(grid);
}

std::set<int> numbersIn(const NumberGrid& grid, const fs::path& level) {
  std::set<int> numbers;
  for (const std::vector<int>& row : grid) {
    numbers.insert(row.begin(), row.end());
    refuseManyKinds(numbers.size() - numbers.count(0), level);
  }
  return numbers;
}

struct ColorCount {
  Color color;
  std::int64_t pixels = 0;
  std::int64_t onBorder = 0;
};

/// All fully transparent pixels count as one colour, whose key is 0.
std::uint32_t keyOf(Color color) {
  return color.a == 0 ? 0 : std::bit_cast<std::uint32_t>(opaque(color));
}

/// Transparent pixels are open. If there are none, the border is taken to be wall, and the
/// commonest other colour to be open.
std::uint32_t openColor(const std::map<std::uint32_t, ColorCount>& colors) {
  if (colors.contains(0) || colors.size() == 1) return colors.begin()->first;
  const auto border = std::max_element(
      colors.begin(), colors.end(),
      [](const auto& a, const auto& b) { return a.second.onBorder < b.second.onBorder; });
  const auto weight = [&](const auto& entry) {
    return entry.first == border->first ? 0 : entry.second.pixels;
  };
  return std::max_element(colors.begin(), colors.end(),
                          [&](const auto& a, const auto& b) { return weight(a) < weight(b); })
      ->first;
}

bool hasFlips(int number) { return (static_cast<Gid>(number) & kGidFlags) != 0; }

/// Tiled writes -1 for no tile. It keeps flips in a tile's top bits, which can make it far less.
bool isFromTiled(const std::set<int>& numbers) {
  constexpr int kLeastOrdinary = -(1 << 28);
  return numbers.contains(-1) && *numbers.lower_bound(kLeastOrdinary) == -1;
}

}  // namespace

void importNumberGrid(std::string_view bytes, const fs::path& level, Draft& draft) {
  NumberGrid grid = readNumberGrid(bytes, textOf(level), draft.notes);
  if (std::all_of(grid.begin(), grid.end(), [](const auto& row) { return row.size() == 1; })) {
    throw Error({level}, fmt::format("found one number a row; {}", kNeedsNoImport));
  }
  if (isFromTiled(numbersIn(grid, level))) {
    draft.note(
        "took -1 for an open cell and added 1 to every number, as suits a CSV file from Tiled");
    for (std::vector<int>& row : grid) {
      for (int& number : row) {
        if (number != -1 && hasFlips(number)) {
          draft.note("left out the flips and turns of tiles");
          number = static_cast<int>(static_cast<Gid>(number) & ~kGidFlags);
        }
        ++number;
      }
    }
  }
  std::set<int> walls = numbersIn(grid, level);
  walls.erase(0);
  const auto hasDefaultTexture = [](int number) {
    return number > 0 && number <= kDefaultTextures;
  };
  if (!std::all_of(walls.begin(), walls.end(), hasDefaultTexture)) {
    for (const int number : walls) {
      const std::string name = fmt::format("wall{}", number);
      draft.legend.emplace_back(std::to_string(number), name);
      draft.textures.emplace_back(name, placeholderTexture(number, std::to_string(number)));
    }
  }
  finish(std::move(grid), level, draft);
}

void importPictureGrid(std::string_view bytes, const fs::path& level, Draft& draft) {
  if (isLossyWebp(bytes))
    throw Error(
        {level},
        "this WebP is lossy, so the colours of its cells are not exact; save it as lossless");
  const Picture picture = blame({level}, [&] { return decodePicture(bytes, bestSimd()); });
  if (picture.omission == Omission::LaterFrames)
    draft.note("only the animation's first frame is used");
  if (picture.isTurnedByExif) draft.note(std::string(kExifWarning));
  const auto [width, height] = picture.image.size();
  if (std::max(width, height) > limits::kMapSide) {
    throw Error({level}, limits::mapTooLarge());
  }
  const auto colorAt = [&](int x, int y) {
    const Color color = picture.image.colorAt(x, y);
    return picture.alphaIsSpareByte ? opaque(color) : color;
  };
  std::map<std::uint32_t, ColorCount> colors;
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      ColorCount& count = colors[keyOf(colorAt(x, y))];
      count.color = opaque(colorAt(x, y));
      ++count.pixels;
      if (x == 0 || y == 0 || x == width - 1 || y == height - 1) ++count.onBorder;
    }
    refuseManyKinds(colors.size() - 1, level);
  }

  const std::uint32_t open = openColor(colors);
  if (open != 0)
    draft.note(fmt::format("took the colour {} for open cells", toHex(colors[open].color)));
  std::map<std::uint32_t, int> numbers{{open, 0}};
  for (const auto& [key, count] : colors) {
    const auto number = static_cast<int>(numbers.size());
    if (numbers.try_emplace(key, number).second)
      draft.legend.emplace_back(std::to_string(number), toHex(count.color));
  }
  NumberGrid grid(height, std::vector<int>(width));
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) grid[y][x] = numbers[keyOf(colorAt(x, y))];
  }
  finish(std::move(grid), level, draft);
}

}  // namespace gridcast::internal
