#include "scenes/import/tiled_tilesets.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "base/json/values.hpp"
#include "imaging/draw/shapes.hpp"
#include "scenes/import/placeholder.hpp"

namespace gridcast::internal {
namespace {

/// In the order in which Tiled applies them.
constexpr std::array<std::pair<Gid, Flip>, 3> kFlipFlags{
    {{0x20000000, Flip::Diagonal}, {0x80000000, Flip::Horizontal}, {0x40000000, Flip::Vertical}}};

std::string textureName(std::string_view stem, Gid gid) {
  std::string name = fmt::format("{}{}", stem, gid & ~kGidFlags);
  for (const auto& [flag, flip] : kFlipFlags) {
    if ((gid & flag) != 0) name += nameOf(flip).front();
  }
  return name;
}

Rect areaInSheet(const Node& tileset, int id, Size image) {
  constexpr int kMost = limits::kImageSide;
  const int width = tileset["tilewidth"].integer(1, kMost);
  const int height = tileset["tileheight"].integer(1, kMost);
  const int margin = tileset["margin"].integer(0, kMost, 0);
  const int spacing = tileset["spacing"].integer(0, kMost, 0);
  // As Tiled does: "columns" is stale once the image has been made wider.
  const int columns = std::max(1, (image.width - margin + spacing) / (width + spacing));
  return {margin + id % columns * (width + spacing),
          margin + std::min(id / columns, kMost) * (height + spacing), width, height};
}

/// A tile of an image collection is its whole image, or a part.
Rect areaInOwnImage(const Node& tile, Size image) {
  constexpr int kMost = limits::kImageSide;
  return {tile["x"].integer(0, kMost, 0), tile["y"].integer(0, kMost, 0),
          tile["width"].integer(1, kMost, image.width),
          tile["height"].integer(1, kMost, image.height)};
}

}  // namespace

Tilesets::Tilesets(const Node& map, TiledClasses& classes, Draft& draft)
    : classes_(classes), draft_(draft) {
  if (!map["tilesets"]) return;
  for (const Node& tileset : map["tilesets"].items("a list of tilesets")) {
    const Gid first = tileset["firstgid"].integer(1, static_cast<int>(~kGidFlags));
    byFirstGid_.try_emplace(first, Tileset{tileset});
    if (tileset["source"])
      firstGidByFile_.try_emplace(tileset["source"].path().lexically_normal(), first);
  }
}

Gid Tilesets::fromTemplate(Gid gid, const Node& tileset) {
  // One that the map does not list gets ids far beyond those in use.
  constexpr Gid kRoom = 1 << 20;
  const Gid spare = kRoom + (byFirstGid_.empty() ? 0 : byFirstGid_.rbegin()->first);
  const auto [first, isNew] =
      firstGidByFile_.try_emplace(tileset["source"].path().lexically_normal(), spare);
  if (isNew) byFirstGid_.try_emplace(spare, Tileset{tileset});
  return gid - tileset["firstgid"].integer(1, static_cast<int>(~kGidFlags)) + first->second;
}

void Tilesets::load(Tileset& tileset) {
  if (const Node source = tileset.node["source"]) {
    const fs::path file = draft_.inputs.emplace_back(source.path());
    tileset.node = files_.emplace_back(readFile(file, limits::kSceneBytes).view(), file).root();
  }
  if (tileset.node["tileoffset"]) draft_.note("left out a tileset's drawing offset");
  const Node tiles = tileset.node["tiles"];
  if (tiles.isList()) {
    for (const Node& tile : tiles.items(""))
      tileset.tiles.try_emplace(tile["id"].integer(0, INT32_MAX), tile);
  } else if (tiles.isObject()) {  // Before Tiled 1.2.
    for (const std::string& key : tiles.keys()) {
      if (const auto id = parseNumber<int>(key)) tileset.tiles.try_emplace(*id, tiles[key]);
    }
  }
}

Tilesets::TileRef Tilesets::find(Gid gid) {
  const auto after = byFirstGid_.upper_bound(gid & ~kGidFlags);
  if (after == byFirstGid_.begin())
    throw Error(fmt::format("tile {} is in none of the tilesets", gid & ~kGidFlags));
  auto& [firstGid, tileset] = *std::prev(after);
  if (!std::exchange(tileset.loaded, true)) load(tileset);
  const auto id = static_cast<int>((gid & ~kGidFlags) - firstGid);
  const auto listed = tileset.tiles.find(id);
  return {
      tileset, id,
      listed == tileset.tiles.end() ? tileset.node["tiles"][std::to_string(id)] : listed->second};
}

Properties Tilesets::propertiesOf(Gid gid, const std::string& className) {
  const TileRef tile = find(gid);
  const Node& tileset = tile.tileset.node;
  const std::string id = std::to_string(tile.id);
  Properties own =
      overlaid(readProperties(tileset["tileproperties"][id], tileset["tilepropertytypes"][id]),
               ownPropertiesOf(tile.node));
  return overlaid(classes_.propertiesOf(tileset), classes_.withDefaults(className, std::move(own)));
}

std::string Tilesets::classOf(Gid gid) { return classNameOf(find(gid).node); }

/// None if the image is missing.
std::optional<Rect> Tilesets::areaOf(const TileRef& tile) {
  if (!tile.image()) throw Error(fmt::format("its tileset has no image for tile {}", tile.id));
  const auto& image = images_.find(tile.image());
  if (!image) return std::nullopt;
  const Size size = image->size;
  const Rect area = tile.node["image"] ? areaInOwnImage(tile.node, size)
                                       : areaInSheet(tile.tileset.node, tile.id, size);
  if (!size.contains(area.x + area.width - 1, area.y + area.height - 1)) {
    throw Error(fmt::format("tile {} lies outside {}, which is {} x {}", tile.id, image->name,
                            size.width, size.height));
  }
  return area;
}

Vec2 Tilesets::sizeOf(Gid gid) {
  const TileRef tile = find(gid);
  if (const auto area = areaOf(tile)) return {1.0 * area->width, 1.0 * area->height};
  const auto stated = [&](std::string_view ofImage, std::string_view ofTileset) {
    const double own = tile.node[ofImage].number(kAnyNumber, 0);
    return own > 0 ? own : tile.tileset.node[ofTileset].number(kLength);
  };
  return {stated("imagewidth", "tilewidth"), stated("imageheight", "tileheight")};
}

Vec2 Tilesets::sizeWithin(Gid gid, Vec2 object) {
  if (textOrEmpty(find(gid).tileset.node["fillmode"]) != "preserve-aspect-fit") return object;
  const Vec2 size = sizeOf(gid);
  return size * std::min(object.x / size.x, object.y / size.y);
}

void Tilesets::noteLosses(Gid gid, LayerRole role, Vec2 cell) {
  const TileRef tile = find(gid);
  const Node shapes = tile.node["objectgroup"]["objects"];
  if (role == LayerRole::Walls && shapes.isList() && shapes.length("") > 0) {
    draft_.note(
        R"(left out the collision shapes of tiles; a property "solids" gives a wall a shape)");
  }
  if (!areaOf(tile)) return;
  const bool fillsGrid = textOrEmpty(tile.tileset.node["tilerendersize"]) == "grid";
  if (length((fillsGrid ? sizeWithin(gid, cell) : sizeOf(gid)) - cell) >= 1)
    draft_.note("some tiles are drawn at another size than the grid's; here each fills its cell");
}

Json Tilesets::stillOf(Gid gid) {
  const TileRef tile = find(gid);
  Json texture = placeholderTexture(tile.id, std::to_string(tile.id));
  if (const std::optional<Rect> area = areaOf(tile)) {
    const TiledImages::Found& image = images_.find(tile.image()).value();
    texture = Json::object({{"file", image.reference}});
    if (Size{area->width, area->height} != image.size) texture.add("crop", toJson(*area));
    const std::string clear =
        textOrEmpty((tile.node["image"] ? tile.node : tile.tileset.node)["transparentcolor"]);
    if (!clear.empty()) texture.add("color_key", clear.starts_with('#') ? clear : '#' + clear);
  }
  std::vector<Json> flips;
  for (const auto& [flag, flip] : kFlipFlags) {
    if ((gid & flag) != 0) flips.emplace_back(nameOf(flip));
  }
  if (!flips.empty()) texture.add("flip", Json::list(flips));
  return texture;
}

/// A scene's frames all last as long, so a longer one of Tiled's is repeated.
Json Tilesets::animationOf(Gid gid, const TileRef& tile) {
  std::vector<Node> frames =
      tile.node["animation"].items("a list of frames", 1, limits::kPicturesInList);
  const auto millisecondsOf = [](const Node& frame) {
    return frame["duration"].integer(0, 1'000'000);
  };
  const auto tileOf = [&](const Node& frame) {
    return gid - tile.id + frame["tileid"].integer(0, static_cast<int>(~kGidFlags));
  };
  const Gid first = tileOf(frames.front());
  if (std::erase_if(frames, [&](const Node& frame) { return millisecondsOf(frame) == 0; }) > 0)
    draft_.note("left out frames of no duration, at which Tiled stops an animation");
  if (frames.empty()) return stillOf(first);
  std::int64_t tick = 0;
  std::int64_t total = 0;
  for (const Node& frame : frames) {
    tick = std::gcd(tick, millisecondsOf(frame));
    total += millisecondsOf(frame);
  }
  const std::int64_t count = std::min<std::int64_t>(total / tick, limits::kPicturesInList);
  if (count < total / tick) draft_.note("rounded the durations of a long animation's frames");

  Json names = Json::list();
  std::int64_t elapsed = 0;
  std::int64_t listed = 0;
  for (const Node& frame : frames) {
    const Gid shown = tileOf(frame);
    const std::string name = textureName("frame", shown);
    if (!frames_.contains(shown)) draft_.textures.emplace_back(name, stillOf(shown));
    frames_.insert(shown);
    for (elapsed += millisecondsOf(frame); listed * total < elapsed * count; ++listed)
      names.push(name);
  }
  return Json::object({{"frames", names},
                       {"fps", 1000.0 * static_cast<double>(count) / static_cast<double>(total)}});
}

const std::string& Tilesets::textureOf(Gid gid) {
  constexpr Gid kHexagonalTurn = 0x10000000;  // Means nothing on a square grid.
  gid &= ~kHexagonalTurn;
  if (const auto found = names_.find(gid); found != names_.end()) return found->second;
  const TileRef tile = find(gid);
  const bool isAnimated = tile.node["animation"].isList() && tile.node["animation"].length("") > 0;
  const Json texture = isAnimated ? animationOf(gid, tile) : stillOf(gid);
  return names_[gid] = draft_.textures.emplace_back(textureName("tile", gid), texture).first;
}

Vec2 Tilesets::anchorOf(Gid gid) {
  const Node alignment = find(gid).tileset.node["objectalignment"];
  const std::string_view name = alignment && alignment.text() != "unspecified"
                                    ? std::string_view(alignment.text())
                                    : "bottomleft";
  return {name.ends_with("left")    ? 0
          : name.ends_with("right") ? 1
                                    : 0.5,
          name.starts_with("top")      ? 0
          : name.starts_with("bottom") ? 1
                                       : 0.5};
}

}  // namespace gridcast::internal
