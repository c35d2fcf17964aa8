#include "scene/shot_writer.hpp"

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
    sprites.add(std::to_string(index),
                Json::object({{"x", place.position.x}, {"y", place.position.y}, {"z", place.z}}));
  }
  if (!shot.sprites.empty()) object.add("sprites", sprites);
}

}  // namespace gridcast::internal
