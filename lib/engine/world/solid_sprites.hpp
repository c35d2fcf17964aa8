#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include "base/core/raster.hpp"

namespace gridcast::internal {

struct World;

/// Finds a world's solid sprites by where the scene puts them.
class SolidSprites {
 public:
  SolidSprites() = default;
  explicit SolidSprites(const World& world);

  [[nodiscard]] bool empty() const { return narrow_.empty() && wide_.empty(); }

  /// Passes `visit` the index of each that may reach into the cells from `first` to `last`.
  template <class Visit>
  void forEachNear(Cell first, Cell last, Visit visit) const {
    for (const int index : wide_) visit(index);
    if (narrow_.empty()) return;
    for (int x = first.x - 1; x <= last.x + 1; ++x) {
      const Entry top{{x, first.y - 1}, 0};
      for (auto entry = std::lower_bound(narrow_.begin(), narrow_.end(), top);
           entry != narrow_.end() && entry->first <= Cell{x, last.y + 1}; ++entry)
        visit(entry->second);
    }
  }

 private:
  using Entry = std::pair<Cell, int>;

  std::vector<Entry> narrow_;  ///< Sorted by the cell of their middle. They end in its neighbours.
  std::vector<int> wide_;
};

}  // namespace gridcast::internal
