#include "scenes/paths/world_change.hpp"

#include <fmt/format.h>

#include <utility>

#include "scenes/document/scene_keys.hpp"
#include "scenes/map/fixture_reader.hpp"

namespace gridcast::internal {
namespace {

using Indices = std::map<std::string, int, std::less<>>;

template <class Named>
Indices indicesOf(const std::vector<Named>& all) {
  Indices indices;
  for (int index = 0; index < std::ssize(all); ++index) {
    if (!all[index].name.empty()) indices[all[index].name] = index;
  }
  return indices;
}

/// The sprite or light that the key of a member names.
int indexNamed(const Node& member, const std::string& key, const Indices& names, std::size_t count,
               std::string_view what) {
  if (const auto found = names.find(key); found != names.end()) return found->second;
  const auto index = parseNumber<int>(key);
  if (!index || std::to_string(*index) != key || *index < 0 ||
      std::cmp_greater_equal(*index, count)) {
    member.fail(fmt::format("no {} has the name or index {}; the scene has {}, counted from 0",
                            what, inQuotes(key), counted(static_cast<std::int64_t>(count), what)));
  }
  return *index;
}

Cell cellOfKey(const Node& member, const std::string& key, std::string_view whose) {
  const auto place = parseNumbers<int>(key, ',', 2);
  if (!place)
    member.fail(fmt::format(R"(found the key {}; expected a {}'s cell, as in "3,2")", inQuotes(key),
                            whose));
  return {place->front(), place->back()};
}

}  // namespace

std::optional<double> numberIfGiven(const Node& value, Range range) {
  return value ? std::optional(value.number(range)) : std::nullopt;
}

PlaceChange readPlace(const Node& node, Range heights) {
  return {numberIfGiven(node["x"], kAnyNumber), numberIfGiven(node["y"], kAnyNumber),
          numberIfGiven(node["z"], heights)};
}

WorldChangeReader::WorldChangeReader(const World& world)
    : world_(world),
      spriteIndices_(indicesOf(world.sprites)),
      lightIndices_(indicesOf(world.illumination.lights)) {}

WorldChange WorldChangeReader::read(const Node& keyframe) const {
  const auto readAll = [&](std::string_view name, auto readOne) {
    const Node members = keyframe[name];
    const std::vector<std::string> keys = members.keys();
    std::vector<decltype((this->*readOne)(members, {}))> changes;
    changes.reserve(keys.size());
    for (const std::string& key : keys) changes.push_back((this->*readOne)(members[key], key));
    return changes;
  };
  return {readAll("doors", &WorldChangeReader::readDoor),
          readAll("sprites", &WorldChangeReader::readSprite),
          readAll("pushes", &WorldChangeReader::readPush),
          readAll("lights", &WorldChangeReader::readLight)};
}

DoorChange WorldChangeReader::readDoor(const Node& open, const std::string& key) const {
  const Cell cell = cellOfKey(open, key, "door");
  if (world_.tileAt(cell).structure != Structure::Door)
    open.fail(fmt::format("there is no door in cell {}", toString(cell)));
  return {cell, numberIfGiven(open, kShare)};
}

SpriteChange WorldChangeReader::readSprite(const Node& node, const std::string& key) const {
  const int index = indexNamed(node, key, spriteIndices_, world_.sprites.size(), "sprite");
  node.allowKeys(keys::kSpriteMove);
  SpriteChange change{index, node, readPlace(node, kAnyNumber)};
  if (const Node visible = node["visible"]) change.isVisible = visible.boolean(true);
  const Node heading = node["heading"];
  if (heading && !world_.sprites[index].placement.heading)
    heading.fail(R"(this sprite has no "views", so it cannot turn)");
  change.heading = numberIfGiven(heading, kAnyNumber);
  return change;
}

PushChange WorldChangeReader::readPush(const Node& push, const std::string& key) const {
  const Cell cell = cellOfKey(push, key, "wall");
  if (world_.tileAt(cell).structure != Structure::Wall)
    push.fail(fmt::format("there is no wall in cell {}", toString(cell)));
  if (!push) return {cell, push};
  const Vec2 slide = push.point();
  if (slide.x != 0 && slide.y != 0)
    push.fail("a wall slides along one axis, so one of the two numbers must be 0");
  return {cell, push, slide};
}

LightChange WorldChangeReader::readLight(const Node& node, const std::string& key) const {
  const std::vector<Light>& lights = world_.illumination.lights;
  const int index = indexNamed(node, key, lightIndices_, lights.size(), "light");
  node.allowKeys(keys::kLightChange);
  const auto intensity = numberIfGiven(node["intensity"], kIntensity);
  const PlaceChange place = readPlace(node, kAnyNumber);
  if (!lights[index].state.position && !place.isEmpty())
    node.fail("this lamp follows the camera, so only its intensity can change");
  return {index, place, intensity};
}

}  // namespace gridcast::internal
