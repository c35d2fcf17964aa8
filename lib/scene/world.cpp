#include "scene/world.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace gridcast {
namespace {

int cellIndex(double position, double cellSize) {
  constexpr double kFarAway = 1e9;
  const int index =
      static_cast<int>(std::clamp(std::floor(position / cellSize), -kFarAway, kFarAway));
  // Rays meet grid lines at index * cellSize, which the rounded quotient can contradict.
  if (position < index * cellSize) return index - 1;
  return position >= (index + 1) * cellSize ? index + 1 : index;
}

}  // namespace

std::string toString(Cell cell) { return fmt::format("({}, {})", cell.x, cell.y); }

Cell World::cellAt(Vec2 point) const {
  return {cellIndex(point.x, cellSize.x), cellIndex(point.y, cellSize.y)};
}

std::optional<std::string> World::obstacleAt(Vec2 position, double z) const {
  const Cell cell = cellAt(position);
  if (!contains(cell)) {
    return fmt::format("is off the map, in cell {}; the map spans 0 <= x < {} and 0 <= y < {}",
                       toString(cell), map.width() * cellSize.x, map.height() * cellSize.y);
  }
  if (sky == kNoTexture && z >= wallHeight) {
    return fmt::format("has its eye at z = {}, not below the ceiling at {}", z, wallHeight);
  }
  const Tile& tile = tileAt(cell);
  if (tile.structure == Structure::Wall && z <= tile.height) {
    return fmt::format("is inside the wall in cell {}; it must be in an open cell", toString(cell));
  }
  return std::nullopt;
}

}  // namespace gridcast
