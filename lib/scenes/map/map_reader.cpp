#include "scenes/map/map_reader.hpp"

#include <fmt/format.h>
#include <utf8/unchecked.h>

#include <algorithm>
#include <unordered_map>

#include "base/core/hash.hpp"
#include "base/text/text_file.hpp"
#include "scenes/document/scene_keys.hpp"
#include "scenes/map/foreign_map.hpp"
#include "scenes/map/map_generator.hpp"

namespace gridcast::internal {
namespace {

struct MapRow {
  Location location;
  std::string_view symbols;  ///< Valid UTF-8.
  std::optional<Node> numbers;

  [[nodiscard]] std::size_t width() const {
    if (numbers) return numbers->length("a row: a string, or a list of whole numbers");
    return utf8::unchecked::distance(symbols.begin(), symbols.end());
  }
};

std::vector<MapRow> rowsOfFile(std::string_view text, const std::string& file,
                               const Legend& legend) {
  std::vector<MapRow> rows;
  text =
      text.substr(0, text.find('\n', text.find_last_not_of(" \t\r\n") + 1));  // Blank last lines.
  for (int number = 1; !text.empty(); ++number) {
    const std::string_view line = takeLine(text);
    if (line.starts_with("//") && !legend.defines("/")) continue;
    rows.push_back({{file, fmt::format("line {}", number)}, line});
    if (rows.size() > limits::kMapSide) throw Error(rows.back().location, limits::mapTooLarge());
  }
  return rows;
}

std::vector<MapRow> rowsOfList(const Node& map) {
  std::vector<MapRow> rows;
  const std::string what = fmt::format(
      R"(a list of 1 to {} rows, the name of a text file, or an object with "generate")",
      limits::kMapSide);
  for (const Node& row : map.items(what, 1, limits::kMapSide)) {
    rows.push_back(row.isText() ? MapRow{row.location(), row.text()}
                                : MapRow{row.location(), "", row});
  }
  return rows;
}

/// Puts tiles on the map. Each symbol is looked up in the legend once.
class Tiler {
 public:
  Tiler(Legend& legend, std::uint64_t seed, World& world)
      : legend_(legend), seed_(seed), world_(world) {
    world.tiles = {world.outside};  // For the ends of short rows.
  }

  void layRow(const MapRow& row, int y) {
    const std::vector<std::int64_t> numbers =
        row.numbers ? row.numbers->integers("a row") : std::vector<std::int64_t>{};
    int x = 0;
    try {
      for (const std::int64_t number : numbers) {
        lay({x, y}, byNumber_[number], [number] { return std::to_string(number); });
        ++x;
      }
      for (const char *next = row.symbols.data(), *end = next + row.symbols.size(); next != end;
           ++x) {
        const char* const symbol = next;
        const std::uint32_t code = utf8::unchecked::next(next);
        lay({x, y}, code < byAscii_.size() ? byAscii_[code] : byCode_[code],
            [&] { return std::string(symbol, next); });
      }
    } catch (const Error& error) {
      throw Error(row.location, fmt::format("cell {}: {}", toString({x, y}), error.what()));
    }
  }

  /// A door runs between whichever two opposite neighbours are more solid; north to south on a tie.
  /// The edge of the map counts as a wall.
  void orientDoors() {
    const auto solidity = [this](int x, int y) {
      const Structure structure =
          world_.contains({x, y}) ? world_.tileAt({x, y}).structure : Structure::Wall;
      if (structure == Structure::Open) return 0;
      return structure == Structure::Door ? 1 : 3;
    };
    // From the strongest: two walls, a wall and a door, a wall or two doors, one door.
    const auto strength = [](int a, int b) { return a + b + a * b; };
    for (const auto& [cell, turnedTile] : doors_) {
      const auto [x, y] = cell;
      const int eastWest = strength(solidity(x - 1, y), solidity(x + 1, y));
      const int northSouth = strength(solidity(x, y - 1), solidity(x, y + 1));
      if (eastWest > northSouth) world_.map.at(x, y) = turnedTile;
    }
  }

 private:
  struct Choices {
    TileId first = 0;
    TileId count = 0;
    std::optional<TileId> turnedDoor;  ///< For a door, the same one running east to west.
    const Fixtures* fixtures = nullptr;
  };
  struct Door {
    Cell cell;
    TileId turnedTile;
  };

  template <class Spell>
  void lay(Cell cell, Choices& choices, Spell spell) {
    if (choices.count == 0) choices = addTiles(spell());
    const std::uint64_t choice =
        choices.count == 1 ? 0 : hashAt(seed_, cell.x, cell.y) % choices.count;
    world_.map.at(cell.x, cell.y) = static_cast<TileId>(choices.first + choice);
    if (choices.turnedDoor) doors_.push_back({cell, *choices.turnedDoor});
    if (choices.fixtures != nullptr) place(*choices.fixtures, cell);
  }

  void place(const Fixtures& fixtures, Cell cell) {
    const auto moveIn = [&](Vec2& point) {
      point = world_.cornerOf(cell) + point * world_.cellSize;
    };
    if (fixtures.sprite) moveIn(world_.sprites.emplace_back(*fixtures.sprite).placement.position);
    std::vector<Light>& lights = world_.illumination.lights;
    if (fixtures.light) moveIn(lights.emplace_back(*fixtures.light).state.position.value().map);
    if (lights.size() > limits::kLights)
      throw Error(fmt::format("the scene has more lights than the limit of {}",
                              withCommas(limits::kLights)));
    if (world_.sprites.size() > limits::kPlacedSprites)
      throw Error(fmt::format("the map places more sprites than the limit of {}",
                              withCommas(limits::kPlacedSprites)));
  }

  Choices addTiles(const std::string& symbol) {
    const std::vector<Tile> tiles = legend_.tilesFor(symbol);
    Choices choices{static_cast<TileId>(world_.tiles.size()), static_cast<TileId>(tiles.size())};
    choices.fixtures = legend_.fixturesFor(symbol);
    world_.tiles.insert(world_.tiles.end(), tiles.begin(), tiles.end());
    if (tiles.front().structure == Structure::Door) {
      choices.turnedDoor = static_cast<TileId>(world_.tiles.size());
      world_.tiles.emplace_back(tiles.front()).doorRunsEastWest = true;
    }
    if (world_.tiles.size() - 1 > limits::kTextures) {  // The first is what lies outside.
      throw Error(
          fmt::format("the map has more kinds of cell than the limit of {}", limits::kTextures));
    }
    return choices;
  }

  Legend& legend_;
  std::uint64_t seed_;
  World& world_;
  std::array<Choices, 128> byAscii_{};
  std::unordered_map<std::uint32_t, Choices> byCode_;
  std::unordered_map<std::int64_t, Choices> byNumber_;
  std::vector<Door> doors_;
};

void layRows(const std::vector<MapRow>& rows, const Node& map, Tiler& tiler, World& world) {
  std::size_t width = 0;
  for (const MapRow& row : rows) {
    width = std::max(width, row.width());
    if (width > limits::kMapSide) throw Error(row.location, limits::mapTooLarge());
  }
  if (width == 0) map.fail("the map is empty; expected at least one cell");

  world.map = Raster<TileId>({static_cast<int>(width), static_cast<int>(rows.size())});
  for (int y = 0; y < world.map.height(); ++y) tiler.layRow(rows[y], y);
  tiler.orientDoors();
}

bool isSpacedOut(const std::vector<MapRow>& rows, const Legend& legend) {
  std::vector<std::string_view> texts(rows.size());
  std::transform(rows.begin(), rows.end(), texts.begin(),
                 [](const MapRow& row) { return row.symbols; });
  return !legend.defines(" ") && looksSpacedOut(texts);
}

void layGeneratedMap(const Node& map, Legend& legend, std::uint64_t seed, Scene& scene) {
  map.allowKeys(keys::kGeneratedMap);
  const auto kind = map["generate"].name<MapKind>();
  const std::vector<Node> sides = map["size"].items("[width, height], in cells", 2, 2);
  const auto sideOf = [](const Node& side) {
    return side.integer(kSmallestGeneratedMap, limits::kMapSide);
  };
  scene.mapTextRows = generateMap(kind, {sideOf(sides[0]), sideOf(sides[1])}, seed);
  std::vector<MapRow> rows;
  for (const std::string& row : scene.mapTextRows) rows.push_back({map.location(), row});
  Tiler tiler(legend, seed, scene.world);
  layRows(rows, map, tiler, scene.world);
}

}  // namespace

void readMap(const Node& map, Legend& legend, std::uint64_t seed, Scene& scene) {
  if (map.isObject()) return layGeneratedMap(map, legend, seed, scene);
  World& world = scene.world;
  const fs::path file = map.isText() ? map.path() : "";
  const Buffer bytes =
      file.empty() ? Buffer()
                   : blame(map.location(), [&] { return readFile(file, limits::kSceneBytes); });
  std::vector<MapRow> rows;
  try {
    rows = file.empty() ? rowsOfList(map)
                        : rowsOfFile(plainText(bytes.view(), textOf(file)), textOf(file), legend);
    Tiler tiler(legend, seed, world);
    layRows(rows, map, tiler, world);
  } catch (const Error&) {
    if (const auto kind = describeForeignMap(bytes.view(), file)) throw Error({file}, *kind);
    throw;
  }
  if (!file.empty()) {
    for (const MapRow& row : rows) scene.mapTextRows.emplace_back(row.symbols);
  }
  if (!isSpacedOut(rows, legend)) return;
  scene.warnings.push_back(messageAt(file.empty() ? map.location() : Location{file},
                                     spacedMapWarning(bytes.view(), file)));
}

}  // namespace gridcast::internal
