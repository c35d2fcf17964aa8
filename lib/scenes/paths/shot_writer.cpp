#include "scenes/paths/shot_writer.hpp"

#include <fmt/format.h>

namespace gridcast::internal {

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
  Json sprites = Json::object();
  for (const auto& [index, place] : shot.sprites) {
    Json placement =
        Json::object({{"x", place.position.x}, {"y", place.position.y}, {"z", place.z}});
    if (place.heading) placement.add("heading", *place.heading);
    sprites.add(std::to_string(index), placement);
  }
  if (!shot.sprites.empty()) object.add("sprites", sprites);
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
