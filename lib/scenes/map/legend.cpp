#include "scenes/map/legend.hpp"

#include <fmt/format.h>
#include <utf8/unchecked.h>

#include "engine/geometry/box.hpp"
#include "engine/geometry/light_height.hpp"
#include "scenes/document/scene_keys.hpp"
#include "scenes/map/fixture_reader.hpp"
#include "scenes/map/solid_reader.hpp"

#include <algorithm>

namespace gridcast::internal {
namespace {

using Alpha = TextureLibrary::Alpha;

bool isSymbol(const std::string& key) {
  const auto number = parseNumber<std::int64_t>(key);
  return (number && std::to_string(*number) == key) ||
         utf8::unchecked::distance(key.begin(), key.end()) == 1;
}

bool isOpenByDefault(const std::string& symbol) {
  return symbol == " " || symbol == "." || symbol == "0";
}

bool callsForRelief(const Node& legend) {
  const std::vector<std::string> symbols =
      legend.isObject() ? legend.keys() : std::vector<std::string>{};
  return std::any_of(symbols.begin(), symbols.end(), [&](const std::string& symbol) {
    const Node entry = legend[symbol];
    return entry["floor_height"] || entry["ceiling_height"] || entry["solids"];
  });
}

void refuseDoorKeysWithoutDoor(const Node& entry) {
  if (entry["door"]) return;
  if (entry["open"]) entry["open"].fail(R"(found "open" without "door"; only a door can open)");
  for (const std::string_view key : {"frame", "mirror_back"}) {
    if (entry[key])
      entry[key].fail(fmt::format(R"(found "{}" without "door"; it goes only with a door)", key));
  }
}

TextureLibrary::Sides allSides(TextureLibrary::PictureId picture) {
  return {picture, picture, picture, picture};
}

}  // namespace

Legend::Legend(const Node& scene, World& world, TextureLibrary& textures)
    : world_(world), textures_(textures) {
  if (callsForRelief(scene["legend"])) world.relief.emplace();
  readOutside(scene);
  if (const Node list = scene["random_walls"]) {
    for (const Node& item : list.items("a list of 1 to 4096 textures", 1, 4096))
      randomWalls_.push_back(textures.find(item));
  } else {
    randomWalls_ = textures.firstEight();
  }
  const Node legend = scene["legend"];
  for (const std::string& symbol : legend.keys()) {
    if (!isSymbol(symbol)) {
      legend[symbol].fail(fmt::format(
          "found the symbol {}; expected one character or a whole number", inQuotes(symbol)));
    }
    entries_[symbol] = readEntry(symbol, legend[symbol]);
  }
}

void Legend::readOutside(const Node& scene) {
  const auto find = [&](const Node& reference, Color fallback) {
    return reference ? textures_.find(reference) : textures_.flatColor(fallback);
  };
  Tile& outside = world_.outside;
  outside_.floor = find(scene["floor"], kDefaultFloor);
  outside.floor = textures_.useAsFloor(outside_.floor);
  outside_.ceiling = find(scene["ceiling"], kDefaultCeiling);
  outside.ceiling = textures_.useAsCeiling(outside_.ceiling);
  outside.ceilingHeight = world_.wallHeight;
  if (scene["sky"]) {
    world_.sky = textures_.use(textures_.findOrDefine(scene["sky"]));
    outside.ceiling = kNoTexture;
  }
  addRisers(outside, outside_, std::nullopt);
}

const Fixtures* Legend::fixturesFor(const std::string& symbol) const {
  const auto found = fixtures_.find(symbol);
  return found == fixtures_.end() ? nullptr : &found->second;
}

std::vector<Tile> Legend::tilesFor(const std::string& symbol) {
  if (const auto found = entries_.find(symbol); found != entries_.end()) return found->second;
  if (isOpenByDefault(symbol)) return {world_.outside};
  return tilesWith(blankWall(), builtInWalls(symbol), outside_);
}

std::vector<Legend::Sides> Legend::builtInWalls(const std::string& symbol) const {
  std::vector<PictureId> pictures = randomWalls_;
  if (const auto number = parseNumber<std::int64_t>(symbol); number || symbol == "#") {
    pictures = {textures_.numbered(number.value_or(1))};
  } else if (symbol == "\t") {
    throw Error("found a tab; use one space or \".\" for each open cell");
  } else if (symbol != "x" && symbol != "X") {
    throw Error(
        fmt::format("found the unknown symbol {}; expected a space, \".\", a digit, \"#\", \"x\" "
                    "or a key of \"legend\"",
                    inQuotes(symbol)));
  } else if (pictures.empty()) {
    throw Error("found a wall with a random texture, but \"textures\" is empty");
  }
  std::vector<Sides> choices;
  choices.reserve(pictures.size());
  for (const PictureId picture : pictures) choices.push_back(allSides(picture));
  return choices;
}

Tile Legend::blankWall() const {
  Tile tile = world_.outside;
  tile.structure = Structure::Wall;
  tile.height = world_.wallHeight;
  return tile;
}

std::vector<Tile> Legend::tilesWith(const Tile& blank, const std::vector<Sides>& choices,
                                    const Levels& levels) {
  const Alpha alpha = blank.seeThrough ? Alpha::Blend : Alpha::Ignore;
  std::vector<Tile> tiles;
  for (const Sides& sides : choices) {
    Tile& tile = tiles.emplace_back(blank);
    std::ranges::copy(textures_.useSides(sides, alpha), tile.faces.begin());
    tile.textureOf(Face::Top) = textures_.use(sides.front(), alpha);
    addRisers(tile, levels, tile.isOpaqueWall() ? std::optional(sides) : std::nullopt);
  }
  return tiles;
}

void Legend::addRisers(Tile& tile, const Levels& levels, const std::optional<Sides>& wall) {
  if (!world_.relief) return;
  const std::optional<Sides> named = levels.riser ? levels.riser : wall;
  tile.floorRisers = textures_.useSides(named.value_or(allSides(levels.floor)));
  tile.ceilingRisers = textures_.useSides(named.value_or(allSides(levels.ceiling)));
}

std::vector<Legend::Sides> Legend::readWalls(const std::string& symbol, const Node& entry) {
  const std::string_view kind = entry.oneOf({"wall", "door"});
  if (entry.isObject() && kind.empty() && !entry["frames"]) {
    if (isOpenByDefault(symbol) ||
        !(symbol == "#" || lowerCase(symbol) == "x" || parseNumber<int>(symbol))) {
      entry["wall"].expected(R"(a texture, since "height" and "see_through" describe a wall)");
    }
    return blame(entry.location(), [&] { return builtInWalls(symbol); });
  }
  if (kind == "wall") return {textures_.findSides(entry[kind])};
  return {allSides(textures_.find(kind.empty() ? entry : entry[kind]))};
}

Legend::Levels Legend::readLevels(const Node& entry, Tile& tile) {
  Levels levels = outside_;
  if (entry["floor"])
    tile.floor = textures_.useAsFloor(levels.floor = textures_.find(entry["floor"]));
  if (entry["ceiling"])
    tile.ceiling = textures_.useAsCeiling(levels.ceiling = textures_.find(entry["ceiling"]));
  if (entry["riser"]) levels.riser = textures_.findSides(entry["riser"]);
  tile.floorHeight = entry["floor_height"].number(kAnyNumber, 0);
  const double ceiling = entry["ceiling_height"].number(kAnyNumber, world_.wallHeight);
  if (tile.ceiling == kNoTexture) return levels;
  if (ceiling <= tile.floorHeight) {
    entry[entry["ceiling_height"] ? "ceiling_height" : "floor_height"].fail(fmt::format(
        "the cell's ceiling, at {}, is not above its floor, at {}", ceiling, tile.floorHeight));
  }
  tile.ceilingHeight = ceiling;
  return levels;
}

void Legend::readStructure(const Node& entry, Tile& tile) {
  tile.seeThrough = entry["see_through"].boolean(false);
  if (!entry["wall"] && !entry["door"] && !entry["height"] && !tile.seeThrough) {
    tile.structure = Structure::Open;
    return;
  }
  if (entry["door"]) tile.structure = Structure::Door;
  tile.doorOpen = entry["open"].number(kShare, 0);
  tile.mirrorsBack = entry["mirror_back"].boolean(false);
  if (entry["frame"]) tile.frame = textures_.useSides(allSides(textures_.find(entry["frame"])));
  const bool fillsCell = !entry["height"] && tile.ceiling != kNoTexture;
  tile.height = fillsCell ? tile.ceilingHeight
                          : tile.floorHeight + entry["height"].number(kLength, world_.wallHeight);
  if (!world_.hasSky()) tile.height = std::min(tile.height, tile.ceilingHeight);
}

void Legend::readFixtures(const std::string& symbol, const Node& entry, const Tile& tile) {
  if (entry["sprite"]) {
    const auto floorAt = [&](Vec2 /*point*/) { return tile.floorHeight; };
    fixtures_[symbol].sprite =
        readSprite(entry["sprite"], Placed::BySymbol, floorAt, world_, textures_);
  }
  if (!entry["light"]) return;
  Light& light =
      fixtures_[symbol].light.emplace(readLight(entry["light"], Placed::BySymbol, world_));
  // Even on the cell's border, it is meant to light this floor.
  if (light.state.followsFloor && !tile.isOpaqueWall())
    light.state.position.value().z = lightHeightIn(world_, tile);
}

std::vector<Tile> Legend::readEntry(const std::string& symbol, const Node& entry) {
  if (!entry.isObject() || entry["frames"])
    return tilesWith(blankWall(), readWalls(symbol, entry), outside_);
  entry.allowKeys(keys::kLegendEntry);
  refuseDoorKeysWithoutDoor(entry);

  Tile tile = blankWall();
  const Levels levels = readLevels(entry, tile);
  readStructure(entry, tile);
  readFixtures(symbol, entry, tile);
  const std::vector<Sides> walls =
      tile.structure == Structure::Open ? std::vector<Sides>{} : readWalls(symbol, entry);
  if (entry["solids"]) {
    std::optional<Sides> usual = tile.isOpaqueWall() ? walls.front() : levels.riser;
    if (const auto first = textures_.firstEight(); !usual && !first.empty())
      usual = allSides(first.front());
    tile.solids = readSolids(entry["solids"], tile, world_, usual, textures_);
  }
  if (walls.empty()) {
    addRisers(tile, levels, std::nullopt);
    return {tile};
  }

  std::vector<Tile> tiles = tilesWith(tile, walls, levels);
  if (entry["floor"] && tile.isOpaqueWall()) {
    // A solid wall lifts its floor to its top.
    for (Tile& wall : tiles) {
      wall.textureOf(Face::Top) = wall.floor;
      wall.floor = world_.outside.floor;
    }
  }
  return tiles;
}

void finishRelief(World& world, double sideShade) {
  if (!world.relief) return;
  Relief& relief = *world.relief = {0, world.wallHeight};
  for (const Tile& tile : world.tiles) {
    relief.lowestFloor = std::min(relief.lowestFloor, tile.floorHeight);
    relief.highestCeiling = std::max(relief.highestCeiling, tile.ceilingHeight);
    const auto isSlanting = [](const Solid& solid) { return slants(solid.outline); };
    if (std::any_of(tile.solids.begin(), tile.solids.end(), isSlanting))
      relief.sideShade = sideShade;
  }
  for (Tile& tile : world.tiles) {
    if (!world.hasSky() || tile.ceiling == kNoTexture ||
        tile.ceilingHeight == relief.highestCeiling)
      continue;
    tile.solids.push_back({.outline = Outline::box({0, 0}, {1, 1}),
                           .base = tile.ceilingHeight,
                           .top = relief.highestCeiling,
                           .sides = tile.ceilingRisers,
                           .underside = tile.ceiling,
                           .isRoof = true,
                           .textureBase = textureBaseUnder(world, tile.ceilingHeight),
                           .layer = kRoofLayer});
  }
}

}  // namespace gridcast::internal
