#include "scenes/map/fixture_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/core/trig.hpp"
#include "engine/geometry/light_height.hpp"
#include "scenes/document/scene_keys.hpp"

namespace gridcast::internal {

namespace {

Vec2 readPosition(const Node& node, Placed placed) {
  if (placed == Placed::InList) return {node["x"].number(kAnyNumber), node["y"].number(kAnyNumber)};
  if (node["name"])
    node["name"].fail("what a symbol places can have no name, since each of its cells gets one");
  return {node["x"].number(kShare, 0.5), node["y"].number(kShare, 0.5)};
}

std::string readName(const Node& node) { return node["name"] ? node["name"].text() : ""; }

void claimName(const Node& node, std::string_view what, std::set<std::string>& names) {
  const std::string name = readName(node);
  if (node["name"] && (name.empty() || parseNumber<int>(name) || !names.insert(name).second))
    node["name"].expected(
        fmt::format("a name that no other {} has, and that is not a number", what));
}

Brightness readBrightness(const Node& color) {
  const Color levels = color ? color.color() : kWhite;
  return {levels.r / 255.0, levels.g / 255.0, levels.b / 255.0};
}

}  // namespace

Sprite readSprite(const Node& node, Placed placed, const std::function<double(Vec2)>& floorAt,
                  const World& world, TextureLibrary& textures) {
  node.allowKeys(keys::kSprite);
  const auto use = [&](const Node& reference) {
    return textures.use(textures.find(reference), TextureLibrary::Alpha::Blend);
  };
  Sprite sprite;
  if (node.oneOf({"texture", "views"}) == "views") {
    const std::string what = fmt::format("a list of 1 to {} textures", limits::kPicturesInList);
    for (const Node& view : node["views"].items(what, 1, limits::kPicturesInList))
      sprite.views.push_back(use(view));
    sprite.texture = sprite.views.front();
    sprite.placement.heading = wrapDegrees(node["heading"].number(kAnyNumber, 0));
  } else {
    sprite.texture = use(node["texture"]);
    if (node["heading"])
      node["heading"].fail(
          R"(found "heading" without "views"; a sprite with one texture always faces the camera)");
  }
  sprite.placement.position = readPosition(node, placed);
  sprite.placement.z = node["z"].number(kAnyNumber, floorAt(sprite.placement.position));
  sprite.placement.followsFloor = !node["z"];
  sprite.width = node["width"].number(kLength, world.wallHeight);
  sprite.height = node["height"].number(kLength, world.wallHeight);
  sprite.name = readName(node);
  sprite.isSolid = node["solid"].boolean(false);
  sprite.glows = node["glow"].boolean(false);
  sprite.isVisible = node["visible"].boolean(true);
  return sprite;
}

Light readLight(const Node& node, Placed placed, const World& world) {
  if (!node.isObject())
    node.expected(R"(a light: an object such as {"x": 1.5, "y": 2.5, "radius": 4})");
  node.allowKeys(keys::kLight);
  Light light{.state = {.intensity = node["intensity"].number(kIntensity, 1)},
              .radius = node["radius"].number(kLength),
              .color = readBrightness(node["color"]),
              .name = readName(node)};
  if (!node["follow"].boolean(false)) {
    light.state.position = {readPosition(node, placed),
                            node["z"].number(kAnyNumber, world.wallHeight / 2)};
    light.state.followsFloor = !node["z"];
    return light;
  }
  if (placed == Placed::BySymbol)
    node["follow"].fail(R"(a lamp on the camera belongs in the scene's "lights")");
  for (const std::string_view key : {"x", "y", "z"}) {
    if (node[key])
      node[key].fail(fmt::format(R"(found "{}" with "follow"; the lamp is where the eye is)", key));
  }
  return light;
}

std::vector<Sprite> readSprites(const Node& list, const World& world, TextureLibrary& textures) {
  const auto floorAt = [&](Vec2 point) { return world.floorAt(point); };
  std::vector<Sprite> sprites;
  std::set<std::string> names;
  for (std::size_t i = 0, count = list.length("a list of sprites"); i < count; ++i) {
    sprites.push_back(readSprite(list.at(i), Placed::InList, floorAt, world, textures));
    claimName(list.at(i), "sprite", names);
  }
  return sprites;
}

std::vector<Light> readLights(const Node& list, const World& world) {
  std::vector<Light> lights;
  std::set<std::string> names;
  const std::string what = fmt::format("a list of up to {} lights", withCommas(limits::kLights));
  for (std::size_t i = 0, count = list.length(what, 0, limits::kLights); i < count; ++i) {
    lights.push_back(readLight(list.at(i), Placed::InList, world));
    claimName(list.at(i), "light", names);
  }
  return lights;
}

void liftLightsOffFloors(World& world) {
  if (!world.relief) return;
  for (Light& light : world.illumination.lights) {
    std::optional<Vec3>& position = light.state.position;
    if (position && light.state.followsFloor)
      position->z = std::max(position->z, lightHeightAt(world, position->map));
  }
}

void readSunAndAmbient(const Node& scene, Illumination& illumination) {
  if (const Node sun = scene["sun"]) {
    sun.allowKeys(keys::kSun);
    illumination.sun = {wrapDegrees(sun["bearing"].number(kAnyNumber) - 90),
                        sun["elevation"].number({1e-3, 90}), readBrightness(sun["color"]),
                        sun["intensity"].number(kIntensity, 1)};
  }
  const Node ambient = scene["ambient"];
  if (ambient.isText()) {
    illumination.ambient = readBrightness(ambient);
    return;
  }
  constexpr double kBesideLights = 0.15;
  const double level = ambient.number(
      kIntensity, illumination.lights.empty() && !illumination.sun ? 1 : kBesideLights);
  illumination.ambient = {level, level, level};
}

}  // namespace gridcast::internal
