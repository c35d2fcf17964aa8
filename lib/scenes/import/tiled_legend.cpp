#include "scenes/import/tiled_legend.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "base/core/text.hpp"
#include "scenes/document/scene_keys.hpp"

namespace gridcast::internal {
namespace {

/// Where they have the same key, later ones win.
constexpr std::array kRolesByRank{LayerRole::Ceiling, LayerRole::Floor, LayerRole::Walls};

template <class Map>
bool hasAny(const Map& map, std::initializer_list<const char*> keys) {
  return std::any_of(keys.begin(), keys.end(), [&](const char* key) { return map.contains(key); });
}

/// The usual heights make no step of a wall. They are the defaults of many a class.
bool isNeutral(std::string_view key, const Json& value) {
  return value.text() == "false" || (key == "floor_height" && value.text() == "0") ||
         (key == "ceiling_height" && value.text() == "1");
}

/// Takes out of an entry what would hide its other keys. `given` are the keys that properties set.
void makeRoom(std::map<std::string, Json>& entry, const std::set<std::string>& given) {
  if (entry.contains("door")) entry.erase("wall");
  // A whole wall would hide its steps, windows and solids, so its texture goes on them instead.
  if (entry.contains("wall") && hasAny(entry, {"floor_height", "ceiling_height", "solids"}) &&
      !hasAny(entry, {"height", "see_through"})) {
    entry.try_emplace("riser", entry["wall"]);
    entry.erase("wall");
  }
  // The floor of a solid wall is its top, which is not what the floor layer has under it.
  if (entry.contains("wall") && !entry.contains("see_through") && !given.contains("floor"))
    entry.erase("floor");
}

/// A plain wall is written as its texture alone.
Json writtenEntry(const std::map<std::string, Json>& entry) {
  if (entry.size() == 1 && entry.contains("wall") && entry.at("wall").text().starts_with('"'))
    return entry.at("wall");
  Json written = Json::object();
  for (const std::string_view key : keys::kLegendEntry) {
    if (const auto found = entry.find(std::string(key)); found != entry.end())
      written.add(key, found->second);
  }
  return written;
}

/// For messages.
std::string ownerOf(const TileStack& stack) {
  std::vector<std::string> parts;
  for (const Gid gid : stack.tiles) {
    if (gid != kNoTile) parts.push_back(fmt::format("tile {}", gid & ~kGidFlags));
  }
  if (stack.cover != 0) parts.emplace_back("a rectangle");
  return fmt::format("cells with {}", fmt::join(parts, " and "));
}

}  // namespace

std::uint8_t TiledLegend::layerWith(const Properties& properties) {
  Properties known = keepKnown(properties, keys::kLegendEntry, draft_);
  if (known.empty()) return 0;
  if (ofLayers_.size() > UINT8_MAX)
    throw Error(fmt::format("more tile layers have properties than the limit of {}", UINT8_MAX));
  ofLayers_.push_back(std::move(known));
  return static_cast<std::uint8_t>(ofLayers_.size() - 1);
}

Properties TiledLegend::propertiesOf(const TileStack& stack, LayerRole role) {
  const Gid gid = stack.tiles[indexOfRole(role)];
  if (gid == kNoTile) return {};
  return overlaid(
      ofLayers_[stack.layers[indexOfRole(role)]],
      keepKnown(tilesets_.propertiesOf(gid, tilesets_.classOf(gid)), keys::kLegendEntry, draft_));
}

Properties TiledLegend::propertiesOf(const TileStack& stack) {
  Properties all;
  for (const LayerRole role : kRolesByRank) all = overlaid(all, propertiesOf(stack, role));
  for (const Cover::Part& part : covers_[stack.cover].parts) all = overlaid(all, part.properties);
  return overlaid(all, covers_[stack.cover].properties);
}

bool TiledLegend::isPlainWall(const TileStack& stack) {
  if (stack.tiles.front() == kNoTile || !covers_[stack.cover].properties.empty()) return false;
  const auto [known, isNew] = isPlainWall_.try_emplace({stack.tiles.front(), stack.layers.front()});
  if (isNew) known->second = propertiesOf(stack, LayerRole::Walls).empty();
  return known->second;
}

/// Properties count only if `allowed` has one of their name.
TiledLegend::LegendEntry TiledLegend::entryFor(const TileStack& stack, const Properties& allowed) {
  constexpr ByRole<const char*> kKeyOfRole{"wall", "floor", "ceiling"};
  LegendEntry entry;
  std::optional<Json> texture;
  std::set<std::string> given;
  const auto apply = [&](const Properties& properties) {
    for (const auto& [key, property] : properties) {
      const auto value =
          allowed.contains(key) ? values_.sceneValue(key, property, texture) : std::nullopt;
      if (!value) continue;
      given.insert(key);
      entry[key] = *value;
      if (isNeutral(key, *value)) entry.erase(key);
    }
  };
  for (const LayerRole role : kRolesByRank) {
    const Gid gid = stack.tiles[indexOfRole(role)];
    if (gid == kNoTile) continue;
    texture = entry[kKeyOfRole[indexOfRole(role)]] = tilesets_.textureOf(gid);
    apply(propertiesOf(stack, role));
  }
  const Cover& cover = covers_[stack.cover];
  apply(cover.properties);
  const bool isOpened = given.contains("wall") && cover.properties.contains("wall");
  if (cover.isWall && !hasAny(entry, {"wall", "door"}) && !isOpened)
    entry["wall"] = values_.madeUpWall();

  makeRoom(entry, given);
  if (!cover.parts.empty() && !hasAny(entry, {"wall", "solids"})) {
    Json solids = Json::list();
    for (const Cover::Part& part : cover.parts) solids.push(solidFor(part, allowed, entry));
    entry["solids"] = solids;
  }
  return entry;
}

Json TiledLegend::solidFor(const Cover::Part& part, const Properties& allowed,
                           const LegendEntry& cell) {
  const auto valueOf = [&](const char* key) {
    return allowed.contains(key) && part.properties.contains(key)
               ? values_.sceneValue(key, part.properties.at(key))
               : std::nullopt;
  };
  const auto [x0, y0, x1, y1] = part.box;
  const std::optional<Json> wall = valueOf("wall");
  Json solid = Json::object(
      {{"box", Json::list({x0, y0, x1, y1})}, {"wall", wall ? *wall : values_.madeUpWall()}});
  if (const auto height = valueOf("height")) {
    const auto ground =
        cell.contains("floor_height") ? parseNumber<double>(cell.at("floor_height").text()) : 0.0;
    const auto number = parseNumber<double>(height->text());
    solid.add("top", number && ground ? Json(*ground + *number) : *height);
  }
  if (const auto isClear = valueOf("see_through")) solid.add("see_through", *isClear);
  return solid;
}

bool TiledLegend::isOpen(const LegendEntry& entry) {
  if (hasAny(entry, {"wall", "door", "solids"})) return false;
  try {
    if (hasAny(entry, {"floor_height", "ceiling_height"}))
      trial_.check(writtenEntry(entry), {{"player", Json::object({{"x", 0.5}, {"y", 0.5}})}});
    return true;
  } catch (const Error&) {
    return false;  // The eye does not fit under its ceiling.
  }
}

const TiledLegend::Kind& TiledLegend::kindOf(TileStack stack) {
  if (isPlainWall(stack)) stack = {{stack.tiles.front()}};
  if (const auto known = kinds_.find(stack); known != kinds_.end()) return known->second;
  if (kinds_.size() >= limits::kTextures) refuseManyCellKinds();

  for (const LayerRole role : kRoles) {
    if (const Gid gid = stack.tiles[indexOfRole(role)]; gid != kNoTile)
      tilesets_.noteLosses(gid, role, tileSize_);
  }
  const auto attempt = [&](const Properties& allowed) {
    trial_.check(writtenEntry(entryFor(stack, allowed)));
  };
  const LegendEntry entry =
      entryFor(stack, trial_.keepSuitable(propertiesOf(stack), ownerOf(stack), attempt));
  Kind kind{.entry = writtenEntry(entry), .isOpen = isOpen(entry)};
  const auto [symbol, isNew] = symbolByEntry_.try_emplace(kind.entry.text());
  if (isNew) draft_.legend.emplace_back(symbol->second = pool_.next(!kind.isOpen), kind.entry);
  kind.symbol = symbol->second;
  return kinds_[stack] = std::move(kind);
}

}  // namespace gridcast::internal
