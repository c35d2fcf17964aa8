#include "scenes/import/tiled_legend.hpp"

#include <fmt/format.h>
#include <utf8/checked.h>
#include <algorithm>

#include "base/core/text.hpp"
#include "scenes/document/scene_keys.hpp"
#include "scenes/import/texture_file.hpp"

namespace gridcast::internal {
namespace {

constexpr std::array<double, 4> kWholeCell{0, 0, 1, 1};
constexpr auto kTextureProperties = keyList("wall", "door", "floor", "ceiling", "riser", "frame");

template <class Map>
bool hasAny(const Map& map, std::initializer_list<const char*> keys) {
  return std::any_of(keys.begin(), keys.end(), [&](const char* key) { return map.contains(key); });
}

[[noreturn]] void refuseManyCellKinds() {
  throw Error(fmt::format("there are more kinds of cell than the limit of {}", limits::kTextures));
}

}  // namespace

std::string SymbolPool::next(bool isWall) {
  std::string_view& pool = isWall ? walls_ : floors_;
  std::string symbol(pool.substr(0, 1));
  pool.remove_prefix(symbol.size());
  if (!symbol.empty()) return symbol;
  utf8::append(spare_++, std::back_inserter(symbol));
  // From the Latin letters on to Cyrillic, and then to the large blocks of Chinese ones.
  constexpr std::array<std::pair<std::uint32_t, std::uint32_t>, 3> kJumps{
      {{0x250, 0x400}, {0x480, 0x4e00}, {0xa000, 0x20000}}};
  for (const auto& [blockEnd, nextBlock] : kJumps) {
    if (spare_ == blockEnd) spare_ = nextBlock;
  }
  return symbol;
}

std::uint32_t TiledLegend::covered(std::uint32_t under, const TiledObjects::Rectangle& rectangle,
                                   std::array<double, 4> box) {
  const bool isPlain = rectangle.properties.empty();
  const bool holdsMiddle = box[0] <= 0.5 && box[1] <= 0.5 && box[2] > 0.5 && box[3] > 0.5;
  // Properties go to whole cells, so only a plain wall can be a part of one.
  if (!isPlain && !holdsMiddle) return under;
  if (!isPlain || covers_[under].boxes.size() == limits::kSolidsInCell) box = kWholeCell;
  if (isPlain && covers_[under].isWall) return under;

  const auto [id, isNew] =
      coverIds_.try_emplace({under, isPlain ? nullptr : &rectangle, box}, covers_.size());
  if (!isNew) return id->second;
  if (covers_.size() >= limits::kTextures) refuseManyCellKinds();
  Cover cover = covers_[under];
  cover.properties = overlaid(cover.properties, rectangle.properties);
  if (box != kWholeCell) {
    cover.boxes.push_back(box);
  } else if (rectangle.isWall) {
    cover.isWall = true;
    cover.boxes.clear();
  }
  covers_.push_back(std::move(cover));
  return id->second;
}

Properties TiledLegend::propertiesOf(const TileStack& stack, LayerRole role) {
  const std::size_t index = indexOfRole(role);
  return keepKnown(overlaid(ofLayers_[index], tilesets_.propertiesOf(stack.tiles[index])),
                   keys::kLegendEntry, draft_);
}

bool TiledLegend::isPlainWall(const TileStack& stack) {
  if (stack.tiles.front() == kNoTile || !covers_[stack.cover].properties.empty()) return false;
  const auto [known, isNew] = isPlainWall_.try_emplace(stack.tiles.front());
  if (isNew) known->second = propertiesOf(stack, LayerRole::Walls).empty();
  return known->second;
}

Json TiledLegend::madeUpWall() {
  if (!std::exchange(hasMadeUpWall_, true)) {
    draft_.textures.emplace_back("brick", Json::object({{"pattern", "brick"}}));
    draft_.note(
        R"(walls that have no tile got a brick pattern; a property "wall" gives them another)");
  }
  return "brick";
}

/// A colour, an image file or a tile's global id.
Json TiledLegend::textureFrom(const Node& value) {
  Json plain = sceneValue(value);
  if (const auto gid = parseNumber<Gid>(plain.text())) return tilesets_.textureOf(*gid);
  if (!plain.text().starts_with('"') || value.text().starts_with('#')) return plain;
  const auto [name, isNew] =
      textureByFile_.try_emplace(value.path(), fmt::format("image{}", textureByFile_.size() + 1));
  if (isNew)
    draft_.textures.emplace_back(
        name->second,
        Json::object({{"file", importTextureFile(value.path(), name->second, draft_).reference}}));
  return name->second;
}

void TiledLegend::apply(const Properties& properties, const std::optional<Json>& ownTexture,
                        LegendEntry& entry) {
  for (const auto& [key, value] : properties) {
    const Json plain = sceneValue(value);
    const bool wantsTexture = hasItem(kTextureProperties, key);
    if (plain.text() == "false") {
      entry.erase(key);
    } else if (!wantsTexture) {
      entry[key] = plain;
    } else if (plain.text() != "true") {
      entry[key] = textureFrom(value);
    } else {
      entry[key] = ownTexture ? *ownTexture : madeUpWall();
    }
  }
}

TiledLegend::LegendEntry TiledLegend::entryFor(const TileStack& stack) {
  constexpr ByRole<const char*> kKeyOfRole{"wall", "floor", "ceiling"};
  const Cover& cover = covers_[stack.cover];
  LegendEntry entry;
  std::optional<Json> texture;
  Properties all;
  for (const LayerRole role : {LayerRole::Ceiling, LayerRole::Floor, LayerRole::Walls}) {
    const Gid gid = stack.tiles[indexOfRole(role)];
    if (gid == kNoTile) continue;
    const Properties properties = propertiesOf(stack, role);
    texture = entry[kKeyOfRole[indexOfRole(role)]] = tilesets_.textureOf(gid);
    apply(properties, texture, entry);
    all = overlaid(all, properties);
  }
  if (cover.isWall && !entry.contains("wall") && !hasAny(cover.properties, {"wall"}))
    entry["wall"] = madeUpWall();
  apply(cover.properties, texture, entry);
  all = overlaid(all, cover.properties);

  if (entry.contains("door")) entry.erase("wall");
  // A whole wall would hide its steps, windows and solids, so its texture goes on them instead.
  if (entry.contains("wall") && hasAny(entry, {"floor_height", "ceiling_height", "solids"}) &&
      !hasAny(entry, {"height", "see_through"})) {
    entry.try_emplace("riser", entry["wall"]);
    entry.erase("wall");
  }
  // The floor of a solid wall is its top, which is not what the floor layer has under it.
  if (entry.contains("wall") && !entry.contains("see_through") && !all.contains("floor"))
    entry.erase("floor");
  if (!cover.boxes.empty() && !hasAny(entry, {"wall", "solids"})) {
    Json& solids = entry["solids"] = Json::list();
    for (const auto& box : cover.boxes)
      solids.push(Json::object(
          {{"box", Json::list({box[0], box[1], box[2], box[3]})}, {"wall", madeUpWall()}}));
  }
  return entry;
}

const TiledLegend::Kind& TiledLegend::kindOf(TileStack stack) {
  if (isPlainWall(stack)) stack = {{stack.tiles.front()}};
  if (const auto known = kinds_.find(stack); known != kinds_.end()) return known->second;
  if (kinds_.size() + 1 >= limits::kTextures) refuseManyCellKinds();

  const LegendEntry entry = entryFor(stack);
  Json written = Json::object();
  for (const std::string_view key : keys::kLegendEntry) {
    if (const auto found = entry.find(std::string(key)); found != entry.end())
      written.add(key, found->second);
  }
  if (entry.size() == 1 && entry.contains("wall") && entry.at("wall").text().starts_with('"'))
    written = entry.at("wall");
  const bool isOpen = !hasAny(entry, {"wall", "door", "solids"});
  const auto [symbol, isNew] = symbolByEntry_.try_emplace(written.text());
  if (isNew) draft_.legend.emplace_back(symbol->second = pool_.next(!isOpen), written);
  return kinds_[stack] = {symbol->second, isOpen};
}

}  // namespace gridcast::internal
