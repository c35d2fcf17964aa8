#include "import/tiled_tilesets.hpp"

#include <fmt/format.h>

#include "codec/image_reader.hpp"
#include "core/hash.hpp"
#include "draw/shapes.hpp"
#include "json/values.hpp"

namespace gridcast::internal {
namespace {

/// In the order in which Tiled applies them.
constexpr std::array<std::pair<Gid, Flip>, 3> kFlipFlags{
    {{0x20000000, Flip::Diagonal}, {0x80000000, Flip::Horizontal}, {0x40000000, Flip::Vertical}}};

Json placeholder(int id) {
  const auto channel = [id](int index) {
    return static_cast<std::uint8_t>(64 + hashAt(0, id, index) % 160);
  };
  return Json::object(
      {{"color", toHex({channel(0), channel(1), channel(2)})}, {"text", std::to_string(id)}});
}

Rect areaInSheet(const Node& tileset, int id, Size image) {
  constexpr int kMost = limits::kImageSide;
  const int width = tileset["tilewidth"].integer(1, kMost);
  const int height = tileset["tileheight"].integer(1, kMost);
  const int margin = tileset["margin"].integer(0, kMost, 0);
  const int spacing = tileset["spacing"].integer(0, kMost, 0);
  int columns = tileset["columns"].integer(0, kMost, 0);
  if (columns == 0) columns = std::max(1, (image.width - margin + spacing) / (width + spacing));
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

Tilesets::Tilesets(const Node& map, Draft& draft) : draft_(draft) {
  if (!map["tilesets"]) return;
  for (const Node& tileset : map["tilesets"].items("a list of tilesets")) {
    byFirstGid_.try_emplace(tileset["firstgid"].integer(1, static_cast<int>(~kGidFlags)),
                            Tileset{tileset});
  }
}

std::pair<const Gid, Tilesets::Tileset>& Tilesets::find(Gid gid) {
  const auto after = byFirstGid_.upper_bound(gid & ~kGidFlags);
  if (after == byFirstGid_.begin())
    throw Error(fmt::format("tile {} is in none of the tilesets", gid & ~kGidFlags));
  Tileset& tileset = std::prev(after)->second;
  if (std::exchange(tileset.loaded, true)) return *std::prev(after);
  if (const Node source = tileset.node["source"]) {
    const fs::path file = draft_.inputs.emplace_back(source.path());
    tileset.node = files_.emplace_back(readFile(file, limits::kSceneBytes).view(), file).root();
  }
  if (tileset.node["transparentcolor"]) draft_.note("left out a tileset's transparent colour");
  if (tileset.node["tileoffset"]) draft_.note("left out a tileset's drawing offset");
  if (const Node tiles = tileset.node["tiles"]; tiles.isList()) {
    for (const Node& tile : tiles.items(""))
      tileset.tiles.try_emplace(tile["id"].integer(0, INT32_MAX), tile);
  }
  return *std::prev(after);
}

std::optional<Size> Tilesets::sizeOf(const fs::path& image) {
  const auto [entry, isNew] = imageSizes_.try_emplace(image);
  if (!isNew) return entry->second;
  if (std::error_code error; fs::is_regular_file(image, error)) {
    entry->second = readImageSize(draft_.inputs.emplace_back(image));
  } else {
    draft_.note(fmt::format("the image {} is missing, so its tiles are numbered placeholders",
                            image.string()));
  }
  return entry->second;
}

Json Tilesets::cutOut(const Tileset& tileset, int id) {
  const auto tile = tileset.tiles.find(id);
  const bool isListed = tile != tileset.tiles.end();
  if (isListed && tile->second["animation"]) draft_.note("left out tile animations");
  const bool hasOwnImage = isListed && tile->second["image"];
  const Node image = hasOwnImage ? tile->second["image"] : tileset.node["image"];
  if (!image) throw Error(fmt::format("its tileset has no image for tile {}", id));
  const std::optional<Size> size = sizeOf(image.path());
  if (!size) return placeholder(id);

  const Rect area =
      hasOwnImage ? areaInOwnImage(tile->second, *size) : areaInSheet(tileset.node, id, *size);
  if (!size->contains(area.x + area.width - 1, area.y + area.height - 1)) {
    throw Error(fmt::format("tile {} lies outside {}, which is {} x {}", id, image.path().string(),
                            size->width, size->height));
  }
  Json texture = Json::object({{"file", draft_.referenceTo(image.path())}});
  if (Size{area.width, area.height} != *size) texture.add("crop", toJson(area));
  return texture;
}

const std::string& Tilesets::textureOf(Gid gid) {
  constexpr Gid kHexagonalTurn = 0x10000000;  // Means nothing on a square grid.
  gid &= ~kHexagonalTurn;
  if (const auto found = names_.find(gid); found != names_.end()) return found->second;
  const auto& [firstGid, tileset] = find(gid);
  Json texture = cutOut(tileset, static_cast<int>((gid & ~kGidFlags) - firstGid));
  std::string name = fmt::format("tile{}", gid & ~kGidFlags);
  std::vector<Json> flips;
  for (const auto& [flag, flip] : kFlipFlags) {
    if ((gid & flag) == 0) continue;
    flips.emplace_back(nameOf(flip));
    name += nameOf(flip).front();
  }
  if (!flips.empty()) texture.add("flip", Json::list(flips));
  draft_.textures.emplace_back(name, texture);
  return names_[gid] = name;
}

Vec2 Tilesets::anchorOf(Gid gid) {
  const Node alignment = find(gid).second.node["objectalignment"];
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
