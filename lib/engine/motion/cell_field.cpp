#include "engine/motion/cell_field.hpp"

namespace gridcast::internal {

bool CellField::connects(Cell from, Cell to) const {
  const Tile& tile = world_.tileAt(to);
  const double gap =
      query_.doorOpen(to) * (tile.doorRunsEastWest ? world_.cellSize.x : world_.cellSize.y);
  if (tile.structure == Structure::Door && gap <= 2 * radius_) return false;
  // Solids may be stairs that lead to the next floor.
  const Tile& before = world_.tileAt(from);
  return !query_.obstacleOfCell(to, before.solids.empty() ? before.floorHeight : tile.floorHeight,
                                {eyeHeight_});
}

void CellField::restart(Cell origin) {
  for (const Cell cell : reached_) steps_.at(cell.x, cell.y) = kUnreached;
  reached_ = {origin};
  steps_.at(origin.x, origin.y) = 0;
  spreadCount_ = 0;
}

std::optional<Cell> CellField::spread() {
  if (spreadCount_ == reached_.size()) return std::nullopt;
  const Cell cell = reached_[spreadCount_++];
  for (const Cell step : kNeighbourSteps) {
    const Cell next = cell + step;
    if (stepsFrom(next) != kUnreached || !connects(cell, next)) continue;
    steps_.at(next.x, next.y) = stepsFrom(cell) + 1;
    reached_.push_back(next);
  }
  return cell;
}

void CellField::spreadPast(Cell cell, int margin) {
  while (const std::optional<Cell> last = spread()) {
    if (stepsFrom(cell) != kUnreached && stepsFrom(*last) >= stepsFrom(cell) + margin) return;
  }
}

}  // namespace gridcast::internal
