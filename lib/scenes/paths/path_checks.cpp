#include "scenes/paths/path_checks.hpp"

#include <fmt/format.h>
#include <cmath>

#include "base/core/limits.hpp"
#include "base/core/text.hpp"
#include "engine/bodies/body_query.hpp"
#include "engine/motion/crossing.hpp"
#include "engine/motion/path_cursor.hpp"
#include "scenes/paths/blocked_path.hpp"

namespace gridcast::internal {
namespace {

std::optional<std::string> obstacleToPush(const World& world, PathCursor& cursor, Cell wall,
                                          Vec2 slide, bool isFirstFrame) {
  Box way{world.middleOf(wall), world.middleOf(wall)};
  way.include(world.middleOf(wall) + slide * world.cellSize);
  Shot shot = cursor.shotWithin({way.least - world.cellSize, way.most + world.cellSize});
  // A sprite may go into a wall that is at rest, and the first frame does not say which came first.
  for (const auto& sprite : shot.sprites) {
    if (isFirstFrame) shot.visibility[sprite.first] = false;
  }
  return BodyQuery(world, shot).obstacleToPush(wall, slide);
}

std::string describe(const World& world, Contact contact) {
  const Cell cell = world.cellOf(contact.id);
  if (contact.label == SurfaceKind::Door)
    return fmt::format(R"(the closed door in cell {}; "doors": {{"{},{}": 1}} opens it)",
                       toString(cell), cell.x, cell.y);
  const bool isWall = world.tileAt(cell).structure == Structure::Wall;
  return fmt::format("{} cell {}", isWall ? "the wall of" : "something solid in", toString(cell));
}

}  // namespace

int frameCount(double steps, const Location& where) {
  if (steps < limits::kFrames) return static_cast<int>(steps) + 1;
  throw Error(where, fmt::format("the path has {:.0f} frames; the limit is {}",
                                 std::floor(steps) + 1, withCommas(limits::kFrames)));
}

void refuseObstacles(const CameraPath& path, const World& world, const Locate& locate) {
  PathCursor cursor(path, world);
  for (int index = 0; index < path.size(); ++index) {
    const auto refuse = [&](Vec2 place, const std::string& cause) {
      const std::string message = fmt::format("at frame {} (time {:g} s) {}", path.numberOf(index),
                                              path.timeOf(index), cause);
      throw BlockedPath(locate(index), message, place).along(path);
    };
    const Shot changes = cursor.advance();
    for (const auto& [wall, slide] : changes.pushes) {
      if (const auto obstacle = obstacleToPush(world, cursor, wall, slide, index == 0))
        refuse(world.middleOf(wall) + slide * world.cellSize,
               fmt::format("the wall of cell {} {}", toString(wall), *obstacle));
    }
    const Vec2 place = changes.pose.position;
    const BodyQuery query(world, cursor.shotWithin({place, place}));
    if (const auto obstacle = query.obstacleToCamera(place, changes.pose.z))
      refuse(place, fmt::format("the camera at ({:g}, {:g}) {}", place.x, place.y, *obstacle));
  }
}

void warnOfCrossing(const CameraPath& path, const World& world, const Locate& locate,
                    Warnings& warnings) {
  const auto crossing = findCrossing(path, world);
  if (!crossing) return;
  const auto [index, contact] = *crossing;
  warnings.push_back(messageAt(
      locate(index),
      fmt::format("between frames {} and {} the camera goes through {}", path.numberOf(index - 1),
                  path.numberOf(index), describe(world, contact))));
}

void warnOfOpenDoor(const CameraPath& route, const World& world, const Location& where,
                    Warnings& warnings) {
  for (const auto& [cell, open] : route.shotOf(0).doors) {
    if (open <= world.tileAt(cell).doorOpen || route.events().tracks().doors.contains(cell))
      continue;
    warnings.push_back(messageAt(
        where,
        fmt::format("the route starts so near the door in cell {} that it has begun to open in "
                    "frame 0; start two cells or more from that cell to see it closed",
                    toString(cell))));
    return;
  }
}

}  // namespace gridcast::internal
