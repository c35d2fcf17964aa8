#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "base/core/raster.hpp"

namespace gridcast::internal {

/// Some of a column's rows, as runs in no particular order. Nearly always there is only one.
class RowSet {
 public:
  void reset(Rows rows) {
    runs_.clear();
    if (!rows.empty()) runs_.push_back(rows);
  }

  [[nodiscard]] bool empty() const { return runs_.empty(); }
  [[nodiscard]] std::span<const Rows> runs() const { return runs_; }
  [[nodiscard]] bool overlaps(Rows rows) const {
    return std::any_of(runs_.begin(), runs_.end(),
                       [rows](Rows run) { return !intersect(run, rows).empty(); });
  }

  /// Removes `rows`, and passes each run of them that was in the set to `taken`.
  template <class Taken>
  void take(Rows rows, Taken taken) {
    for (std::size_t i = runs_.size(); i-- > 0;) {
      const Rows common = intersect(runs_[i], rows);
      if (common.empty()) continue;
      taken(common);
      const Rows above{runs_[i].top, common.top};
      const Rows below{common.bottom, runs_[i].bottom};
      if (above.empty() && below.empty()) {
        runs_[i] = runs_.back();
        runs_.pop_back();
      } else {
        runs_[i] = above.empty() ? below : above;
        if (!above.empty() && !below.empty()) runs_.push_back(below);
      }
    }
  }

 private:
  std::vector<Rows> runs_;
};

}  // namespace gridcast::internal
