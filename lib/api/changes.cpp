#include "api/changes.hpp"

#include <fmt/format.h>

#include <cmath>

namespace gridcast::internal {
namespace {

/// JSON has no NaN or infinity, and null would mean "unchanged". The reader refuses the text.
Json jsonOf(double number) {
  return std::isfinite(number) ? Json(number) : Json(fmt::format("{}", number));
}

Json objectOf(std::initializer_list<std::pair<std::string_view, std::optional<double>>> numbers) {
  Json object = Json::object();
  for (const auto& [key, number] : numbers) {
    if (number) object.add(key, jsonOf(*number));
  }
  return object;
}

Json jsonOf(v1::Point slide) { return Json::list({jsonOf(slide.x), jsonOf(slide.y)}); }

Json jsonOf(const v1::Changes::Sprite& sprite) {
  Json object =
      objectOf({{"x", sprite.x}, {"y", sprite.y}, {"z", sprite.z}, {"heading", sprite.heading}});
  if (sprite.visible) object.add("visible", *sprite.visible);
  return object;
}

Json jsonOf(const v1::Changes::Light& light) {
  return objectOf({{"x", light.x}, {"y", light.y}, {"z", light.z}, {"intensity", light.intensity}});
}

std::string keyOf(const std::string& name) { return name; }
std::string keyOf(v1::Changes::Cell cell) { return fmt::format("{},{}", cell.first, cell.second); }

template <class Key, class Value>
void addAll(Json& pose, std::string_view name, const std::map<Key, Value>& values) {
  if (values.empty()) return;
  Json object = Json::object();
  for (const auto& [key, value] : values) object.add(keyOf(key), jsonOf(value));
  pose.add(name, object);
}

}  // namespace

Json poseOf(const v1::Changes& changes) {
  Json pose = objectOf({{"time", changes.time}, {"fov", changes.fov}});
  addAll(pose, "doors", changes.doors);
  addAll(pose, "pushes", changes.pushes);
  addAll(pose, "sprites", changes.sprites);
  addAll(pose, "lights", changes.lights);
  return pose;
}

}  // namespace gridcast::internal
