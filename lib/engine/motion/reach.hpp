#pragma once

#include <set>
#include <utility>

#include "engine/bodies/body_query.hpp"

namespace gridcast::internal {

/// Finds how far an agent can get from the middle of a cell, by trying short moves. Unlike a
/// CellField it looks within cells, so it knows whether solids are stairs or a fence.
class Reach {
 public:
  Reach(const BodyQuery& query, double eyeHeight) : query_(query), eyeHeight_(eyeHeight) {}

  /// The cells that it can enter, or the nearest `most` of them. None if an earlier call came here.
  std::set<Cell> from(Cell start, std::size_t most);

 private:
  BodyQuery query_;
  double eyeHeight_;
  std::set<std::pair<Cell, double>> visited_;  ///< Places in quarters of a cell, and their ground.
};

}  // namespace gridcast::internal
