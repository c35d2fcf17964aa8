#include "engine/motion/door_check.hpp"

#include <algorithm>
#include <utility>

#include "engine/geometry/geometry.hpp"

namespace gridcast::internal {
namespace {

/// The doors in the way of a step at the height of the eye.
std::vector<Cell> doorsBetween(const Geometry& geometry, Vec2 from, Vec2 to, double eye) {
  constexpr double kWholeStep = 1;
  std::vector<Cell> doors;
  geometry.trace({from, to - from}, kWholeStep, [&](const Hit& hit) {
    if (hit.material.kind == SurfaceKind::Door && hit.steps <= kWholeStep && eye <= hit.top)
      doors.push_back(hit.cell);
    return kWholeStep;
  });
  return doors;
}

}  // namespace

std::optional<DoorCrossing> findDoorCrossing(const CameraPath& path, const World& world,
                                             double longestStep) {
  const auto isDoor = [](const Tile& tile) { return tile.structure == Structure::Door; };
  if (std::none_of(world.tiles.begin(), world.tiles.end(), isDoor)) return std::nullopt;
  // Most steps meet no door even when all that move are shut, and need no shots worked out.
  DoorStates shut = path.shotOf(0).doors;
  for (auto& door : shut) door.second = 0;
  Vec2 to = path.poseOf(0).position;
  for (int index = 1; index < path.size(); ++index) {
    const Vec2 from = std::exchange(to, path.poseOf(index).position);
    if (length((to - from) / world.cellSize) > longestStep ||
        doorsBetween({world, shut, {}}, from, to, 0).empty())
      continue;
    const auto doorsIn = [&](const Shot& shot) {
      return doorsBetween({world, shot}, from, to, shot.pose.z);
    };
    const std::vector<Cell> before = doorsIn(path.shotOf(index - 1));
    const std::vector<Cell> after = doorsIn(path.shotOf(index));
    const auto door = std::find_first_of(before.begin(), before.end(), after.begin(), after.end());
    if (door != before.end()) return DoorCrossing{index, *door};
  }
  return std::nullopt;
}

std::optional<Cell> doorOpenAtStart(const CameraPath& path, const World& world) {
  const Shot first = path.shotOf(0);
  for (const auto& [cell, open] : first.doors) {
    if (open > world.tileAt(cell).doorOpen) return cell;
  }
  return std::nullopt;
}

}  // namespace gridcast::internal
