#include "scenes/paths/path_checks.hpp"

#include <fmt/format.h>
#include <cmath>
#include <set>

#include "base/core/limits.hpp"
#include "base/core/text.hpp"
#include "engine/bodies/validate.hpp"
#include "engine/motion/crossing.hpp"
#include "engine/motion/path_cursor.hpp"
#include "scenes/paths/blocked_path.hpp"

namespace gridcast::internal {
namespace {

std::string describe(const World& world, Contact contact) {
  const Cell cell = world.cellOf(contact.id);
  if (contact.label == SurfaceKind::Door)
    return fmt::format(R"(the closed door in cell {}; "doors": {{"{},{}": 1}} opens it)",
                       toString(cell), cell.x, cell.y);
  const bool isWall = world.tileAt(cell).structure == Structure::Wall;
  return fmt::format("{} cell {}", isWall ? "the wall of" : "something solid in", toString(cell));
}

/// A door must stay open while it is on the way of a pushed wall, since a shot must be valid by
/// itself. Only the walls that have passed a door are looked at when it moves.
class DoorWatch {
 public:
  explicit DoorWatch(const World& world) : world_(world) {}

  std::optional<Violation> advance(const Shot& changes) {
    for (const auto& [wall, slide] : changes.pushes) {
      for (const Cell cell : std::exchange(ways_[wall], cellsOnWayOf(wall, slide)))
        walls_.erase({cell, wall});
      for (const Cell cell : ways_[wall]) walls_.emplace(cell, wall);
    }
    for (const auto& [door, open] : changes.doors) {
      const auto passed = walls_.lower_bound({door, {}});
      if (open < 1 && passed != walls_.end() && passed->first == door) {
        return Violation{
            fmt::format("the door in cell {} would close on the way of the pushed wall of cell {}",
                        toString(door), toString(passed->second)),
            world_.middleOf(door)};
      }
    }
    return std::nullopt;
  }

 private:
  const World& world_;
  std::map<Cell, std::vector<Cell>> ways_;
  std::set<std::pair<Cell, Cell>> walls_;  ///< Each cell on a way, with the wall's own.
};

}  // namespace

int frameCount(double steps, const Location& where) {
  if (steps < limits::kFrames) return static_cast<int>(steps) + 1;
  throw Error(where, fmt::format("the path has {:.0f} frames; the limit is {}",
                                 std::floor(steps) + 1, withCommas(limits::kFrames)));
}

void refuseObstacles(const CameraPath& path, const World& world, const Locate& locate) {
  PathCursor cursor(path, world);
  const ShotWithin shotWithin = [&](const Box& box) -> const Shot& {
    return cursor.shotWithin(box);
  };
  DoorWatch doors(world);
  for (int index = 0; index < path.size(); ++index) {
    const Shot changes = cursor.advance();
    auto violation = validate(world, changes, path.arrivalOf(index), shotWithin);
    if (!violation) violation = doors.advance(changes);
    if (!violation) continue;
    const std::string message = fmt::format("at frame {} (time {:g} s) {}", path.numberOf(index),
                                            path.timeOf(index), violation->cause);
    throw BlockedPath(locate(index), message, violation->place).along(path);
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
