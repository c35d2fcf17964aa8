#include "scenes/import/tiled.hpp"

#include <fmt/format.h>
#include <algorithm>

#include "base/core/text.hpp"
#include "base/json/values.hpp"
#include "scenes/import/tiled_grid.hpp"

namespace gridcast::internal {
namespace {

struct MapLayers {
  std::vector<PlacedLayer> tiles;
  std::vector<PlacedLayer> objects;
};

void noteLosses(const PlacedLayer& layer, Draft& draft) {
  const Node& node = layer.node;
  if (node["tintcolor"] || node["opacity"].number(kShare, 1) < 1)
    draft.note("left out the tint and opacity of layers");
  if (node["mode"] && textOrEmpty(node["mode"]) != "normal")
    draft.note("left out the blend mode of layers");
  if (node["parallaxx"].number(kAnyNumber, 1) != 1 || node["parallaxy"].number(kAnyNumber, 1) != 1)
    draft.note("left out the parallax of layers");
  if (isHidden(node))
    draft.note(
        fmt::format("the layer {} is hidden, but counts like any other", inQuotes(layer.name)));
}

/// Goes through the layers in order and into groups.
void gather(const Node& parent, Vec2 offset, MapLayers& found, TiledClasses& classes,
            Draft& draft) {
  keepKnown(classes.propertiesOf(parent), {}, draft);
  for (const Node& node : parent["layers"].items("a list of layers")) {
    const std::string_view type = node["type"].text();
    PlacedLayer layer{node, textOrEmpty(node["name"]),
                      offset + Vec2{node["offsetx"].number(kAnyNumber, 0),
                                    node["offsety"].number(kAnyNumber, 0)}};
    noteLosses(layer, draft);
    if (type == "group") {
      gather(node, layer.offset, found, classes, draft);
    } else if (type == "objectgroup") {
      found.objects.push_back(layer);
    } else if (type == "tilelayer") {
      layer.properties = classes.propertiesOf(node);
      found.tiles.push_back(layer);
    } else {
      draft.note(fmt::format("left out the image layer {}", inQuotes(layer.name)));
    }
  }
}

void refuseUnknownLayers(const MapLayers& layers, const ImportOptions& options,
                         const fs::path& level) {
  for (const LayerRole role : kRoles) {
    std::vector<std::string_view> names;
    for (const PlacedLayer& layer : layers.tiles) names.push_back(layer.name);
    if (role == LayerRole::Walls) {
      for (const PlacedLayer& layer : layers.objects) names.push_back(layer.name);
    }
    for (const std::string& name : options.layerNames[indexOfRole(role)]) {
      if (hasItem(names, name)) continue;
      throw Error(
          {textOf(level)},
          fmt::format("--{} names the layer {}, but the map has {}", nameOf(role), inQuotes(name),
                      names.empty() ? "none that could be" : "only " + alternatives(names)));
    }
  }
}

bool holdsWalls(const PlacedLayer& layer, const ImportOptions& options) {
  const std::vector<std::string>& given = options.layerNames[indexOfRole(LayerRole::Walls)];
  return given.empty() ? suggestedRole(layer.name) == LayerRole::Walls : hasItem(given, layer.name);
}

/// Restates the layers' offsets as tiles from the walls. Returns where the walls are, in pixels.
Vec2 alignToWalls(ByRole<std::vector<PlacedLayer>>& layers, Vec2 tileSize, Draft& draft) {
  const auto* first = std::find_if(layers.begin(), layers.end(),
                                   [](const auto& ofRole) { return !ofRole.empty(); });
  const Vec2 base = first == layers.end() ? Vec2{} : first->front().offset;
  for (std::vector<PlacedLayer>& ofRole : layers) {
    for (PlacedLayer& layer : ofRole) {
      layer.offset = (layer.offset - base) / tileSize;
      if (layer.offset != Vec2{std::floor(layer.offset.x), std::floor(layer.offset.y)})
        draft.note(fmt::format("rounded the offset of the tile layer {} to whole tiles",
                               inQuotes(layer.name)));
    }
  }
  return base;
}

/// Gives objects those of their properties that suit a scene.
struct Furnisher {
  TiledValues& values;
  TiledTrial& trial;

  [[nodiscard]] Json player(const TiledObjects::Player& object, const Json& cell) const {
    const auto attempt = [&](const Properties& tried) {
      const Json middle = Json::object({{"x", 0.5}, {"y", 0.5}});
      trial.check(cell, {{"player", values.withProperties(middle, tried)}});
    };
    return values.withProperties(
        Json::object(
            {{"x", object.position.x}, {"y", object.position.y}, {"heading", object.heading}}),
        trial.keepSuitable(object.properties, "the player", attempt));
  }

  [[nodiscard]] Json sprite(const TiledObjects::TileObject& object, Vec2 position) const {
    const auto attempt = [&](const Properties& tried) {
      const Json middle = Json::object({{"texture", object.texture}, {"x", 0.5}, {"y", 0.5}});
      trial.check(Json::object(),
                  {{"sprites", Json::list({values.withProperties(middle, tried)})}});
    };
    Json placed = Json::object({{"texture", object.texture},
                                {"x", position.x},
                                {"y", position.y},
                                {"width", object.size.x},
                                {"height", object.size.y}});
    if (!object.name.empty()) placed.add("name", object.name);
    return values.withProperties(placed,
                                 trial.keepSuitable(object.properties, "a tile object", attempt));
  }
};

std::optional<TiledObjects::Player> choosePlayer(const TiledObjects& objects, const TiledGrid& grid,
                                                 Draft& draft) {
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
  return player;
}

void placeRoute(const TiledObjects& objects, Vec2 origin, Draft& draft) {
  if (objects.route().empty()) return;
  Json via = Json::list();
  for (const Vec2 point : objects.route()) via.push(toJson(point - origin));
  draft.route = Json::object({{"via", via}});
}

}  // namespace

void importTiled(std::string_view bytes, const fs::path& level, const ImportOptions& options,
                 Draft& draft) {
  const TiledFile file(bytes, level);
  const Node map = file.root();
  if (map["orientation"].text("\"orthogonal\", as in a Tiled map") != "orthogonal") {
    map["orientation"].expected("\"orthogonal\": a raycaster needs a square grid");
  }
  TiledClasses classes(level, options.project, draft);
  Tilesets tilesets(map, classes, draft);
  const Vec2 tileSize{1.0 * map["tilewidth"].integer(1, limits::kImageSide),
                      1.0 * map["tileheight"].integer(1, limits::kImageSide)};
  std::optional<Size> extent;
  if (!readFlag(map["infinite"], false))
    extent = {map["width"].integer(1, limits::kMapSide),
              map["height"].integer(1, limits::kMapSide)};

  MapLayers layers;
  gather(map, {}, layers, classes, draft);
  refuseUnknownLayers(layers, options, level);
  ByRole<std::vector<PlacedLayer>> roles = assignRoles(layers.tiles, extent, options, draft);
  const Vec2 base = alignToWalls(roles, tileSize, draft);
  TiledObjects objects(tileSize, classes, tilesets, draft);
  for (const PlacedLayer& layer : layers.objects)
    objects.addLayer(layer.node, layer.offset - base, holdsWalls(layer, options));
  if (roles.front().empty() && objects.rectangles().empty())
    draft.note("no tile layer is left to be the walls, so there are none");

  TiledValues values(classes, tilesets, draft);
  TiledTrial trial(draft);
  TiledLegend legend(tileSize, tilesets, values, trial, draft);
  TiledGrid grid(map, extent, roles, objects, legend);
  const Vec2 origin = grid.origin();
  if (origin != Vec2{})
    draft.note(fmt::format("the scene's cell (0, 0) is Tiled's ({}, {})", origin.x, origin.y));
  grid.describe(objects, legend, draft);
  const Furnisher furnisher{values, trial};
  if (const auto player = choosePlayer(objects, grid, draft)) {
    const Json& cell = legend.kindOf(grid.stackAt(player->position)).entry;
    draft.settings.emplace_back("player", furnisher.player(*player, cell));
  }
  for (const TiledObjects::TileObject& object : objects.tileObjects())
    draft.sprites.push_back(furnisher.sprite(object, object.position - origin));
  placeRoute(objects, origin, draft);
}

}  // namespace gridcast::internal
