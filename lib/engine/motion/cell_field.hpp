#pragma once

#include <vector>

#include "engine/bodies/body_query.hpp"

namespace gridcast::internal {

/// How many steps between neighbours it takes from each cell to one of them. It knows walls, closed
/// doors and floors, but not solids.
class CellField {
 public:
  static constexpr int kUnreached = -1;

  CellField(const BodyQuery& query, double eyeHeight, double radius)
      : world_(query.world()),
        query_(query),
        eyeHeight_(eyeHeight),
        radius_(radius),
        steps_(world_.map.size(), kUnreached) {}

  /// Forgets all, and begins at a new cell.
  void restart(Cell origin);

  /// Reaches the neighbours of the next cell in order of steps, and returns that cell. Returns
  /// nothing once all that can be reached has been.
  std::optional<Cell> spread();

  /// Spreads until every cell that is up to `margin` steps further than `cell` has been reached.
  void spreadPast(Cell cell, int margin);

  [[nodiscard]] int stepsFrom(Cell cell) const {
    return world_.contains(cell) ? steps_.at(cell.x, cell.y) : kUnreached;
  }
  [[nodiscard]] const std::vector<Cell>& reached() const { return reached_; }

  [[nodiscard]] bool connects(Cell from, Cell to) const;
  [[nodiscard]] bool isWalkable(Cell cell) const { return connects(cell, cell); }

 private:
  const World& world_;
  BodyQuery query_;
  double eyeHeight_;
  double radius_;
  Raster<int> steps_;
  std::vector<Cell> reached_;
  std::size_t spreadCount_ = 0;
};

}  // namespace gridcast::internal
