#include "import/tiled.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "import/tiled_grid.hpp"
#include "json/values.hpp"

namespace gridcast::internal {
namespace {

std::string layerName(const Node& layer) { return layer["name"] ? layer["name"].text() : ""; }

/// Goes through the layers in order and into groups, and gathers the tile layers.
void gather(const Node& parent, Vec2 offset, TiledObjects& objects, std::vector<Node>& tileLayers,
            Draft& draft) {
  if (parent["properties"]) draft.note("left out custom properties");
  for (const Node& layer : parent["layers"].items("a list of layers")) {
    const std::string& type = layer["type"].text();
    const Vec2 shifted = offset + Vec2{layer["offsetx"].number(kAnyNumber, 0),
                                       layer["offsety"].number(kAnyNumber, 0)};
    if (layer["tintcolor"] || layer["opacity"].number(kShare, 1) < 1)
      draft.note("left out the tint and opacity of layers");
    if (isHidden(layer))
      draft.note(fmt::format("the layer {} is hidden, but counts like any other",
                             inQuotes(layerName(layer))));
    if (type == "group") {
      gather(layer, shifted, objects, tileLayers, draft);
    } else if (type == "objectgroup") {
      objects.addLayer(layer, shifted);
    } else if (type == "tilelayer") {
      tileLayers.push_back(layer);
      if (shifted != Vec2{})
        draft.note(
            fmt::format("left out the offset of the tile layer {}", inQuotes(layerName(layer))));
    } else {
      draft.note(fmt::format("left out the image layer {}", inQuotes(layerName(layer))));
    }
  }
}

TiledGrid::Layers assignRoles(const std::vector<Node>& tileLayers, Draft& draft) {
  const auto roleOf = [](const Node& layer) {
    return parseName<LayerRole>(trimmed(layerName(layer)));
  };
  const bool hasWalls = std::any_of(tileLayers.begin(), tileLayers.end(),
                                    [&](const Node& l) { return roleOf(l) == LayerRole::Walls; });
  TiledGrid::Layers layers;
  for (const Node& layer : tileLayers) {
    std::optional<LayerRole> role = roleOf(layer);
    if (!role && !hasWalls && !layers.front()) {
      role = LayerRole::Walls;
      draft.note(fmt::format("no layer is named \"walls\", so the layer {} is the walls",
                             inQuotes(layerName(layer))));
    }
    if (role && !layers[static_cast<std::size_t>(*role)]) {
      layers[static_cast<std::size_t>(*role)] = layer;
    } else {
      draft.note(fmt::format("left out the tile layer {}", inQuotes(layerName(layer))));
    }
  }
  if (!layers.front()) draft.note("no tile layer is left to be the walls, so there are none");
  return layers;
}

void placePlayer(const TiledObjects& objects, const TiledGrid& grid, Draft& draft) {
  std::optional<TiledObjects::Player> player = objects.player();
  if (player) player->position = player->position - grid.origin();
  if (!player || !grid.isOpen(player->position)) {
    const std::string_view cause =
        player ? "the object \"player\" is not in an open cell" : "no object is named \"player\"";
    player = grid.findStart();
    draft.note(
        player ? fmt::format("{}, so the camera is at ({}, {})", cause, player->position.x,
                             player->position.y)
               : "the map has no open cell, so the scene has no camera and cannot be rendered yet");
  }
  if (!player) return;
  draft.settings.emplace_back("player", Json::object({{"x", player->position.x},
                                                      {"y", player->position.y},
                                                      {"heading", player->heading}}));
}

}  // namespace

void importTiled(std::string_view bytes, const fs::path& level, Draft& draft) {
  const TiledFile file(bytes, level);
  const Node map = file.root();
  if (map["orientation"].text("\"orthogonal\", as in a Tiled map") != "orthogonal") {
    map["orientation"].expected("\"orthogonal\": a raycaster needs a square grid");
  }
  Tilesets tilesets(map, draft);
  const Vec2 tileSize{1.0 * map["tilewidth"].integer(1, limits::kImageSide),
                      1.0 * map["tileheight"].integer(1, limits::kImageSide)};
  TiledObjects objects(tileSize, tilesets, draft);
  std::vector<Node> tileLayers;
  gather(map, {}, objects, tileLayers, draft);

  const TiledGrid grid(map, assignRoles(tileLayers, draft), objects);
  const Vec2 origin = grid.origin();
  if (origin != Vec2{})
    draft.note(fmt::format("the scene's cell (0, 0) is Tiled's ({}, {})", origin.x, origin.y));
  grid.describe(tilesets, draft);
  placePlayer(objects, grid, draft);
  for (const TiledObjects::Figure& figure : objects.figures()) {
    const Vec2 position = figure.position - origin;
    Json& sprite = draft.sprites.emplace_back(Json::object({{"texture", figure.texture},
                                                            {"x", position.x},
                                                            {"y", position.y},
                                                            {"width", figure.size.x},
                                                            {"height", figure.size.y}}));
    if (!figure.name.empty()) sprite.add("name", figure.name);
  }
  if (objects.route().empty()) return;
  Json via = Json::list();
  for (const Vec2 point : objects.route()) via.push(toJson(point - origin));
  draft.route = Json::object({{"via", via}});
}

}  // namespace gridcast::internal
