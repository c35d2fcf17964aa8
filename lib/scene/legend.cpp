#include "scene/legend.hpp"

#include <fmt/format.h>
#include <utf8/unchecked.h>

#include "scene/scene_keys.hpp"

namespace gridcast::internal {
namespace {

using Light = TextureLibrary::Light;
using Alpha = TextureLibrary::Alpha;

bool isSymbol(const std::string& key) {
  const auto number = parseNumber<std::int64_t>(key);
  return (number && std::to_string(*number) == key) ||
         utf8::unchecked::distance(key.begin(), key.end()) == 1;
}

bool isOpenByDefault(const std::string& symbol) {
  return symbol == " " || symbol == "." || symbol == "0";
}

}  // namespace

Legend::Legend(const Node& scene, const World& world, TextureLibrary& textures)
    : world_(world), textures_(textures) {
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

std::vector<Tile> Legend::tilesFor(const std::string& symbol) {
  if (const auto found = entries_.find(symbol); found != entries_.end()) return found->second;
  if (isOpenByDefault(symbol)) return {world_.outside};
  return dress(blankWall(), builtInWalls(symbol));
}

std::vector<Legend::Sides> Legend::builtInWalls(const std::string& symbol) const {
  std::vector<Picture> pictures = randomWalls_;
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
  for (const Picture picture : pictures) choices.push_back({picture, picture, picture, picture});
  return choices;
}

Tile Legend::blankWall() const {
  Tile tile = world_.outside;
  tile.structure = Structure::Wall;
  tile.height = world_.wallHeight;
  return tile;
}

std::vector<Tile> Legend::dress(const Tile& blank, const std::vector<Sides>& choices) {
  const Alpha alpha = blank.seeThrough ? Alpha::Blend : Alpha::Ignore;
  std::vector<Tile> tiles;
  for (const Sides& sides : choices) {
    Tile& tile = tiles.emplace_back(blank);
    for (const Face face : kSides) {
      const auto side = static_cast<std::size_t>(face);
      tile.textureOf(face) =
          textures_.use(sides[side], runsEastWest(face) ? Light::SideShade : Light::Full, alpha);
    }
    tile.textureOf(Face::Top) = textures_.use(sides.front(), Light::Full, alpha);
  }
  return tiles;
}

std::vector<Legend::Sides> Legend::readWalls(const std::string& symbol, const Node& entry) {
  const std::string_view kind = entry.oneOf({"wall", "door"});
  if (entry.isObject() && kind.empty()) {
    if (isOpenByDefault(symbol) ||
        !(symbol == "#" || lowerCase(symbol) == "x" || parseNumber<int>(symbol))) {
      entry["wall"].expected(R"(a texture, since "height" and "see_through" describe a wall)");
    }
    return blame(entry.location(), [&] { return builtInWalls(symbol); });
  }
  const Node reference = kind.empty() ? entry : entry[kind];
  const bool byFace = kind == "wall" && reference.isObject();
  if (byFace) reference.allowKeys(keys::kFaces);
  Sides sides{};
  for (const Face face : kSides) {
    sides[static_cast<std::size_t>(face)] =
        textures_.find(byFace ? reference[nameOf(face)] : reference);
  }
  return {sides};
}

std::vector<Tile> Legend::readEntry(const std::string& symbol, const Node& entry) {
  if (!entry.isObject()) return dress(blankWall(), readWalls(symbol, entry));
  entry.allowKeys(keys::kLegendEntry);
  if (entry["open"] && !entry["door"])
    entry["open"].fail(R"(found "open" without "door"; only a door can open)");

  Tile tile = blankWall();
  if (entry["floor"]) tile.floor = textures_.use(textures_.find(entry["floor"]));
  if (entry["ceiling"]) tile.ceiling = textures_.use(textures_.find(entry["ceiling"]));
  tile.seeThrough = entry["see_through"].boolean(false);
  if (!entry["wall"] && !entry["door"] && !entry["height"] && !tile.seeThrough) {
    tile.structure = Structure::Open;
    return {tile};
  }
  if (entry["door"]) tile.structure = Structure::Door;
  tile.doorOpen = entry["open"].number(kShare, 0);
  tile.height = entry["height"].number(kLength, world_.wallHeight);
  if (world_.sky == kNoTexture) tile.height = std::min(tile.height, world_.wallHeight);

  std::vector<Tile> tiles = dress(tile, readWalls(symbol, entry));
  if (entry["floor"] && tile.structure == Structure::Wall && !tile.seeThrough) {
    // A solid wall lifts its floor to its top.
    for (Tile& wall : tiles) {
      wall.textureOf(Face::Top) = wall.floor;
      wall.floor = world_.outside.floor;
    }
  }
  return tiles;
}

}  // namespace gridcast::internal
