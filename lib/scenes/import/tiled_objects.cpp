#include "scenes/import/tiled_objects.hpp"

#include <fmt/format.h>

#include "base/core/trig.hpp"
#include "scenes/document/scene_keys.hpp"
#include "scenes/import/tiled_roles.hpp"

namespace gridcast::internal {
namespace {

constexpr auto kPlayerProperties = keyList("z", "pitch");
constexpr auto kSpriteProperties = keyList("z", "solid", "glow");
constexpr Range kPixelRange{-1e8, 1e8};

std::vector<Vec2> cornersOf(const Node& shape) {
  std::vector<Vec2> points;
  for (const Node& point : shape.items("a list of points"))
    points.push_back({point["x"].number(kPixelRange, 0), point["y"].number(kPixelRange, 0)});
  return points;
}

Box boxRound(const std::vector<Vec2>& points) {
  Box box = points.empty() ? Box{} : Box{points.front(), points.front()};
  for (const Vec2 point : points) box.include(point);
  return box;
}

}  // namespace

/// An object, with whatever it leaves to its template and its tile. Lengths are in pixels.
struct TiledObjects::Object {
  Node own;
  Node inherited;
  Gid gid = kNoTile;
  Vec2 origin;
  Vec2 size;
  double rotation = 0;
  std::string name;
  std::string className;
  Properties properties;

  Node operator[](std::string_view key) const {
    return own[key] || !inherited[key] ? own[key] : inherited[key];
  }

  [[nodiscard]] Vec2 place(Vec2 local) const {
    const Vec2 across = unitVector(rotation);
    return origin + across * local.x + rightOf(across) * local.y;
  }
};

void TiledObjects::addLayer(const Node& layer, Vec2 offset, bool holdsWalls) {
  const Properties shared = classes_.propertiesOf(layer);
  int unused = 0;
  for (const Node& node : layer["objects"].items("a list of objects")) {
    Object object = resolve(node, offset);
    object.properties = overlaid(shared, std::move(object.properties));
    if (!add(object, holdsWalls)) ++unused;
  }
  if (unused == 0) return;
  draft_.note(fmt::format(
      R"(left out {} of the layer {}: only "player", "path", visible tile objects and upright rectangles that are walls or have legend keys are used)",
      counted(unused, "object"), inQuotes(textOrEmpty(layer["name"]))));
}

/// Missing if the object has no template, or its file is gone.
Node TiledObjects::templateOf(const Node& node) {
  if (!node["template"]) return node["template"];
  const fs::path file = node["template"].path();
  if (const auto found = templates_.find(file); found != templates_.end())
    return found->second.root();
  if (std::error_code error; !fs::is_regular_file(file, error)) {
    draft_.note(fmt::format(
        "the template {} is missing, so its objects have only their own settings", textOf(file)));
    return node["template"]["object"];
  }
  draft_.inputs.push_back(file);
  return templates_.try_emplace(file, readFile(file, limits::kSceneBytes).view(), file)
      .first->second.root();
}

TiledObjects::Object TiledObjects::resolve(const Node& node, Vec2 offset) {
  const Node model = templateOf(node);
  Object object{node, model["object"]};
  object.gid = static_cast<Gid>(object["gid"].number({0, UINT32_MAX}, 0));
  if (object.gid != kNoTile && !node["gid"])
    object.gid = tilesets_.fromTemplate(object.gid, model["tileset"]);
  object.origin = Vec2{node["x"].number(kPixelRange, 0), node["y"].number(kPixelRange, 0)} + offset;
  object.size = {object["width"].number(kPixelRange, 0), object["height"].number(kPixelRange, 0)};
  object.rotation = object["rotation"].number(kAnyNumber, 0);
  object.name = textOrEmpty(object["name"]);
  object.className = classNameOf(classNameOf(node).empty() ? object.inherited : node);
  const Properties own = overlaid(ownPropertiesOf(object.inherited), ownPropertiesOf(node));
  if (object.gid == kNoTile) {
    object.properties = classes_.withDefaults(object.className, own);
    return object;
  }
  blame(node.location(), [&] {
    if (object.size.x <= 0 || object.size.y <= 0) object.size = tilesets_.sizeOf(object.gid);
    if (object.className.empty()) object.className = tilesets_.classOf(object.gid);
    object.properties = overlaid(tilesets_.propertiesOf(object.gid, object.className), own);
  });
  return object;
}

Vec2 TiledObjects::middleOf(const Object& object) {
  if (const Node shape = object["polygon"] ? object["polygon"] : object["polyline"]) {
    const auto [least, most] = boxRound(cornersOf(shape));
    return object.place((least + most) * 0.5) / tileSize_;
  }
  const Vec2 anchor = object.gid == kNoTile ? Vec2{} : tilesets_.anchorOf(object.gid);
  return object.place((Vec2{0.5, 0.5} - anchor) * object.size) / tileSize_;
}

bool TiledObjects::add(const Object& object, bool isInWallLayer) {
  const std::string name = lowerCase(object.name);
  if (name == "path" && object["polyline"] && route_.empty()) {
    for (const Vec2 point : cornersOf(object["polyline"]))
      route_.push_back(object.place(point) / tileSize_);
    return true;
  }
  const bool isNamedPlayer = name == "player" && !namedPlayer_;
  if (isNamedPlayer || (lowerCase(object.className) == "player" && !player())) {
    (isNamedPlayer ? namedPlayer_ : playerByClass_) =
        Player{middleOf(object), wrapDegrees(object.rotation),
               keepKnown(object.properties, kPlayerProperties, draft_)};
    return true;
  }
  if (object.gid == kNoTile) {
    return addRectangle(object, isInWallLayer ||
                                    suggestedRole(object.className) == LayerRole::Walls ||
                                    name == "wall");
  }
  if (!readFlag(object["visible"], true)) return false;
  blame(object.own.location(), [&] { addTileObject(object); });
  return true;
}

void TiledObjects::addTileObject(const Object& object) {
  if (wrapDegrees(object.rotation) != 0)
    draft_.note("left out the rotation of tile objects, since sprites stand upright");
  if (object["opacity"].number(kShare, 1) < 1) draft_.note("left out the opacity of tile objects");
  const bool canBeName = !parseNumber<int>(object.name) && names_.insert(object.name).second;
  tileObjects_.push_back({tilesets_.textureOf(object.gid), canBeName ? object.name : "",
                          middleOf(object),
                          tilesets_.sizeWithin(object.gid, object.size) / tileSize_,
                          keepKnown(object.properties, kSpriteProperties, draft_)});
}

bool TiledObjects::addRectangle(const Object& object, bool isWall) {
  const bool isOtherShape = object["polygon"] || object["polyline"] || object["text"] ||
                            readFlag(object["ellipse"], false) ||
                            readFlag(object["capsule"], false) || readFlag(object["point"], false);
  if (isOtherShape || object.size.x <= 0 || object.size.y <= 0 ||
      std::fmod(object.rotation, 90) != 0)
    return false;
  Properties properties = keepKnown(object.properties, keys::kLegendEntry, draft_);
  if (!isWall && properties.empty()) return false;
  const auto [least, most] =
      boxRound({object.origin / tileSize_, object.place(object.size) / tileSize_});
  rectangles_.push_back({least, most, isWall, std::move(properties)});
  return true;
}

}  // namespace gridcast::internal
