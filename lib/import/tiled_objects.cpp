#include "import/tiled_objects.hpp"

#include <fmt/format.h>

#include "core/trig.hpp"

namespace gridcast::internal {
namespace {

Vec2 pairOf(const Node& object, std::string_view x, std::string_view y) {
  constexpr Range kPixels{-1e8, 1e8};
  return {object[x].number(kPixels, 0), object[y].number(kPixels, 0)};
}

}  // namespace

void TiledObjects::addLayer(const Node& layer, Vec2 offset) {
  int unused = 0;
  for (const Node& object : layer["objects"].items("a list of objects"))
    unused += add(object, offset) ? 0 : 1;
  if (unused == 0) return;
  draft_.note(fmt::format(
      R"(left out {} of the layer {}: only "player", "path" and visible tile objects are used)",
      counted(unused, "object"), inQuotes(layer["name"] ? layer["name"].text() : "")));
}

bool TiledObjects::add(const Node& object, Vec2 offset) {
  if (object["template"])
    draft_.note("left out whatever objects take from templates; detach them in Tiled");
  if (object["properties"]) draft_.note("left out custom properties");
  const std::string name = object["name"] ? object["name"].text() : "";
  const double rotation = object["rotation"].number(kAnyNumber, 0);
  const Vec2 origin = pairOf(object, "x", "y") + offset;
  const Vec2 across = unitVector(rotation);
  const auto place = [&](Vec2 local) {
    return (origin + across * local.x + rightOf(across) * local.y) / tileSize_;
  };

  if (lowerCase(name) == "path" && object["polyline"] && route_.empty()) {
    for (const Node& point : object["polyline"].items("a list of points"))
      route_.push_back(place(pairOf(point, "x", "y")));
    return true;
  }
  const auto gid = static_cast<Gid>(object["gid"].number({0, UINT32_MAX}, 0));
  Vec2 size = pairOf(object, "width", "height");
  if (gid != 0 && (size.x <= 0 || size.y <= 0)) size = tileSize_;
  const Vec2 anchor =
      gid == 0 ? Vec2{} : blame(object.location(), [&] { return tilesets_.anchorOf(gid); });
  const Vec2 middle = place((Vec2{0.5, 0.5} - anchor) * size);
  if (lowerCase(name) == "player" && !player_) {
    player_ = {middle, wrapDegrees(rotation)};
    return true;
  }
  if (gid == 0 || isHidden(object)) return false;
  const bool canBeName = !parseNumber<int>(name) && names_.insert(name).second;
  figures_.push_back({blame(object.location(), [&] { return tilesets_.textureOf(gid); }),
                      canBeName ? name : "", middle, size / tileSize_});
  return true;
}

}  // namespace gridcast::internal
