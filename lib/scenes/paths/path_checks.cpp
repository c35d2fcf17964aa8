#include "scenes/paths/path_checks.hpp"

#include <fmt/format.h>
#include <cmath>

#include "base/core/limits.hpp"
#include "base/core/text.hpp"
#include "engine/bodies/body_query.hpp"
#include "engine/motion/door_check.hpp"

namespace gridcast::internal {

int frameCount(double steps, const Location& where) {
  if (steps < limits::kFrames) return static_cast<int>(steps) + 1;
  throw Error(where, fmt::format("the path has {:.0f} frames; the limit is {}",
                                 std::floor(steps) + 1, withCommas(limits::kFrames)));
}

void refuseObstacles(const CameraPath& path, const World& world, const Locate& locate) {
  for (int index = 0; index < path.size(); ++index) {
    const Pose pose = path.poseOf(index);
    const Shot shot{.pushes = path.pushesOf(index)};
    if (const auto obstacle = BodyQuery(world, shot).obstacleToCamera(pose.position, pose.z)) {
      throw Error(locate(index),
                  fmt::format("at frame {} (time {:g} s) the camera at ({:g}, {:g}) {}",
                              path.numberOf(index), path.timeOf(index), pose.position.x,
                              pose.position.y, *obstacle));
    }
  }
}

void warnOfClosedDoors(const CameraPath& path, const World& world, double longestStep,
                       const Locate& locate, Warnings& warnings) {
  const auto crossing = findDoorCrossing(path, world, longestStep);
  if (!crossing) return;
  const auto [index, door] = *crossing;
  warnings.push_back(messageAt(
      locate(index),
      fmt::format(R"(between frames {} and {} the camera goes through the closed door in cell {}; )"
                  R"("doors": {{"{},{}": 1}} opens it)",
                  path.numberOf(index - 1), path.numberOf(index), toString(door), door.x, door.y)));
}

void warnOfOpenDoor(const CameraPath& route, const World& world, const Location& where,
                    Warnings& warnings) {
  const auto door = doorOpenAtStart(route, world);
  if (!door) return;
  warnings.push_back(messageAt(
      where,
      fmt::format("the route starts so near the door in cell {} that it has begun to open in "
                  "frame 0; start two cells or more from that cell to see it closed",
                  toString(*door))));
}

}  // namespace gridcast::internal
