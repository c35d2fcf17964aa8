// Whether a camera, a sprite or a light follows the ground is told from its height, and not from
// the poses before. So `wholePoseOf` loses nothing.
#include "scenes/paths/shot_update.hpp"

#include <cmath>

#include "base/core/trig.hpp"
#include "engine/bodies/validate.hpp"
#include "engine/geometry/light_height.hpp"
#include "scenes/paths/pose_reader.hpp"
#include "scenes/paths/shot_writer.hpp"

namespace gridcast::internal {

void ShotUpdater::update(const Node& pose, Shot& shot) const {
  const Arrival arrival = readArrival(pose);
  if (arrival == Arrival::Cut) shot = {.pose = shot.pose, .fov = shot.fov, .time = shot.time};
  shot.time = pose["time"].number(kAnyNumber, shot.time);
  changeCamera(pose, shot);

  const WorldChange change = reader_.read(pose);
  Shot changed{.pose = shot.pose};
  for (const auto& [cell, open] : change.doors) {
    if (open) shot.doors[cell] = *open;
  }
  for (const SpriteChange& sprite : change.sprites) changeSprite(sprite, shot);
  for (const auto& [cell, node, slide] : change.pushes) {
    if (slide && std::exchange(shot.pushes[cell], *slide) != *slide) changed.pushes[cell] = *slide;
  }
  for (const LightChange& light : change.lights) changeLight(light, shot);

  auto violation = validate(scene_.world, changed, arrival,
                            [&](const Box& /*box*/) -> const Shot& { return shot; });
  // A door or a wall may have closed the way of an earlier push, and the shot would not replay.
  if (!violation && !shot.pushes.empty() && !(change.doors.empty() && changed.pushes.empty()))
    violation = validate(scene_.world, shot);
  if (violation) pose.fail(violation->cause);
}

void ShotUpdater::changeCamera(const Node& pose, Shot& shot) const {
  Pose& camera = shot.pose;
  if (const PlaceChange place = readPlace(pose, eyeHeightsIn(scene_.world)); !place.isEmpty()) {
    const Vec2 position = place.appliedTo(camera.position);
    if (place.z) {
      camera.z = *place.z;
    } else if (standsOnGround(camera)) {
      camera.z = scene_.standingEyeAt(position);
    }
    camera.position = position;
  }
  camera.pitch = pose["pitch"].number(kPitch, camera.pitch);
  if (const Node fov = pose["fov"]) shot.fov = readFov(fov, scene_.lens);
  if (const std::string_view key = directionKeyOf(pose); key == "turn") {
    camera.heading = wrapDegrees(camera.heading + pose[key].number(kAnyNumber));
  } else if (!key.empty()) {
    camera.heading = readHeading(pose, camera.position).value();
  }
}

bool ShotUpdater::standsOnGround(const Pose& pose) const {
  // Steps over uneven ground add and subtract heights.
  const double rounding = 1e-9 * scene_.world.wallHeight;
  const auto isAt = [&](double eye) { return std::abs(pose.z - eye) <= rounding; };
  return !scene_.pathStart.baseHasHeight &&
         (isAt(BodyQuery(scene_.world).defaultEyeAt(pose.position)) ||
          isAt(scene_.standingEyeAt(pose.position)));
}

void ShotUpdater::changeSprite(const SpriteChange& change, Shot& shot) const {
  if (change.isVisible) shot.visibility[change.index] = *change.isVisible;
  const World& world = scene_.world;
  const Placement& initial = world.sprites[change.index].placement;
  Placement& placement = shot.sprites.try_emplace(change.index, initial).first->second;
  const bool followsFloor =
      initial.followsFloor && placement.z == world.floorAt(placement.position);
  placement.position = change.place.appliedTo(placement.position);
  placement.z =
      change.place.z.value_or(followsFloor ? world.floorAt(placement.position) : placement.z);
  if (change.heading) placement.heading = wrapDegrees(*change.heading);
}

void ShotUpdater::changeLight(const LightChange& change, Shot& shot) const {
  const Light& light = scene_.world.illumination.lights[change.index];
  LightState& state = shot.lights.try_emplace(change.index, light.state).first->second;
  state.intensity = change.intensity.value_or(state.intensity);
  if (!state.position) return;
  const auto heightAt = [&](Vec2 point) { return heightOfMovedLight(scene_.world, light, point); };
  const auto [before, z] = *state.position;
  const Vec2 point = change.place.appliedTo(before);
  const bool followsFloor = light.state.followsFloor && z == heightAt(before);
  state.position = {point, change.place.z.value_or(followsFloor ? heightAt(point) : z)};
}

Json wholePoseOf(const Shot& shot) {
  Json pose = Json::object({{"reset", true}, {"time", shot.time}});
  addShot(pose, shot);
  return pose;
}

}  // namespace gridcast::internal
