#include "scenes/paths/shot_writer.hpp"

#include <fmt/format.h>

namespace gridcast::internal {
namespace {

Json spritesOf(const Shot& shot) {
  std::map<int, Json> byIndex;
  for (const auto& [index, place] : shot.sprites) {
    Json& sprite = byIndex[index] =
        Json::object({{"x", place.position.x}, {"y", place.position.y}, {"z", place.z}});
    if (place.heading) sprite.add("heading", *place.heading);
  }
  for (const auto& [index, isVisible] : shot.visibility)
    byIndex.try_emplace(index, Json::object()).first->second.add("visible", isVisible);
  Json sprites = Json::object();
  for (const auto& [index, sprite] : byIndex) sprites.add(std::to_string(index), sprite);
  return sprites;
}

}  // namespace

void addPose(Json& object, const Pose& pose) {
  object.add("x", pose.position.x).add("y", pose.position.y).add("z", pose.z);
  object.add("heading", pose.heading).add("pitch", pose.pitch);
}

void addShot(Json& object, const Shot& shot) {
  addPose(object, shot.pose);
  object.add("fov", shot.fov);
  Json doors = Json::object();
  for (const auto& [cell, open] : shot.doors) doors.add(fmt::format("{},{}", cell.x, cell.y), open);
  if (!shot.doors.empty()) object.add("doors", doors);
  if (!shot.sprites.empty() || !shot.visibility.empty()) object.add("sprites", spritesOf(shot));
  Json pushes = Json::object();
  for (const auto& [cell, slide] : shot.pushes)
    pushes.add(fmt::format("{},{}", cell.x, cell.y), Json::list({slide.x, slide.y}));
  if (!shot.pushes.empty()) object.add("pushes", pushes);
  Json lights = Json::object();
  for (const auto& [index, state] : shot.lights) {
    Json light = Json::object();
    if (state.position)
      light.add("x", state.position->map.x)
          .add("y", state.position->map.y)
          .add("z", state.position->z);
    lights.add(std::to_string(index), light.add("intensity", state.intensity));
  }
  if (!shot.lights.empty()) object.add("lights", lights);
}

}  // namespace gridcast::internal
