#pragma once

#include <map>

#include "engine/geometry/prism.hpp"
#include "engine/world/shot.hpp"

namespace gridcast::internal {

/// The walls that have slid in one shot, each as a solid in the one or two cells that it covers.
class PushedWalls {
 public:
  PushedWalls(const World& world, const Pushes& pushes);

  [[nodiscard]] bool empty() const { return walls_.empty(); }

  /// What is left of a cell whose wall has slid, or null.
  [[nodiscard]] const Tile* vacated(Cell cell) const {
    const auto found = walls_.find(cell);
    return found == walls_.end() ? nullptr : &found->second.vacated;
  }

  template <class Visit>
  void forEachIn(Cell cell, Visit visit) const {
    for (auto [entry, end] = owners_.equal_range(cell); entry != end; ++entry) {
      const Wall& wall = walls_.at(entry->second);
      visit(Prism(world_, wall.solid, entry->second, wall.origin));
    }
  }

 private:
  struct Wall {
    Tile vacated;
    Solid solid;
    Vec2 origin;
  };

  const World& world_;
  std::map<Cell, Wall> walls_;
  std::multimap<Cell, Cell> owners_;  ///< By the cells that their walls cover now.
};

}  // namespace gridcast::internal
