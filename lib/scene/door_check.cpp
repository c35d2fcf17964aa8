#include "scene/door_check.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace gridcast {
namespace {

/// Where a step crosses the middle line of a cell, on which a door's panel would stand.
struct PanelCrossing {
  Cell cell;
  double along;  ///< From 0 to 1, in the direction in which the door slides open.
};

/// The doors running east to west, or else north to south, whose panel's line a step crosses.
/// Points are in cells.
std::vector<PanelCrossing> panelsBetween(const World& world, Vec2 from, Vec2 to, bool eastWest) {
  if (eastWest) {
    from = {from.y, from.x};
    to = {to.y, to.x};
  }
  if (from.x > to.x) std::swap(from, to);
  std::vector<PanelCrossing> crossings;
  for (auto across = static_cast<int>(std::floor(from.x + 0.5)); across + 0.5 <= to.x; ++across) {
    const double position = interpolate(from.y, to.y, (across + 0.5 - from.x) / (to.x - from.x));
    const auto along = static_cast<int>(position);
    const Cell cell = eastWest ? Cell{along, across} : Cell{across, along};
    const Tile& tile = world.tileAt(cell);
    if (tile.structure == Structure::Door && tile.doorRunsEastWest == eastWest)
      crossings.push_back({cell, position - along});
  }
  return crossings;
}

bool blocks(const PanelCrossing& crossing, const Shot& shot, const World& world) {
  const Tile& door = world.tileAt(crossing.cell);
  return shot.pose.z <= door.height && crossing.along >= shot.doorOpen(crossing.cell, door);
}

}  // namespace

std::optional<DoorCrossing> findDoorCrossing(const CameraPath& path, const World& world,
                                             double longestStep) {
  const auto isDoor = [](const Tile& tile) { return tile.structure == Structure::Door; };
  if (std::none_of(world.tiles.begin(), world.tiles.end(), isDoor)) return std::nullopt;
  Vec2 to = path.poseOf(0).position / world.cellSize;
  for (int index = 1; index < path.size(); ++index) {
    const Vec2 from = std::exchange(to, path.poseOf(index).position / world.cellSize);
    if (length(to - from) > longestStep) continue;
    for (const bool eastWest : {false, true}) {
      for (const PanelCrossing& crossing : panelsBetween(world, from, to, eastWest)) {
        if (blocks(crossing, path.shotOf(index - 1), world) &&
            blocks(crossing, path.shotOf(index), world))
          return DoorCrossing{index, crossing.cell};
      }
    }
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

}  // namespace gridcast
