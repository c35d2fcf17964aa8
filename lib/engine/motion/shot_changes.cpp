#include "engine/motion/shot_changes.hpp"

#include <tuple>

namespace gridcast::internal {
namespace {

template <class Value>
const Value& numbersOf(const Value& value) {
  return value;
}

auto numbersOf(const Placement& placement) {
  return std::tuple(placement.position, placement.z, placement.heading);
}

auto numbersOf(const LightState& state) {
  const Vec3 position = state.position.value_or(Vec3{});
  return std::tuple(position.map, position.z, state.intensity);
}

template <class Things>
void takeChanges(Things& things, Things& next) {
  for (auto entry = next.begin(); entry != next.end();) {
    const auto [kept, isNew] = things.insert(*entry);
    const bool isChanged = isNew || numbersOf(kept->second) != numbersOf(entry->second);
    kept->second = entry->second;
    entry = isChanged ? std::next(entry) : next.erase(entry);
  }
}

}  // namespace

Shot advanceTo(Shot& shot, Shot next) {
  auto& [pose, fov, doors, sprites, pushes, lights, time, visibility] = next;
  shot.pose = pose;
  shot.fov = fov;
  shot.time = time;
  takeChanges(shot.doors, doors);
  takeChanges(shot.sprites, sprites);
  takeChanges(shot.pushes, pushes);
  takeChanges(shot.lights, lights);
  takeChanges(shot.visibility, visibility);
  return next;
}

void standSprites(const World& world, Shot& shot) {
  for (auto& [index, placement] : shot.sprites) {
    if (placement.followsFloor) placement.z = world.floorAt(placement.position);
  }
}

}  // namespace gridcast::internal
