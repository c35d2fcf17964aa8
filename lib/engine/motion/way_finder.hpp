#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "engine/bodies/body_query.hpp"

namespace gridcast::internal {

/// Searches for ways in a world that has only whole cells. Points are in cells, not world units.
class WayFinder {
 public:
  explicit WayFinder(const BodyQuery& query) : query_(query), arrivals_(query.world().map.size()) {}

  /// Straight legs from `from` to `to`, both included, or nothing if no way leads there.
  std::optional<std::vector<Vec2>> find(Vec2 from, Vec2 to);

  /// Whether the segment stays at least `clearance` from every wall and from the map's edge.
  [[nodiscard]] bool isClear(Vec2 from, Vec2 to, double clearance) const;

 private:
  [[nodiscard]] bool canStep(Cell from, Cell step) const;
  std::optional<std::vector<Cell>> searchCells(Cell from, Cell to);
  [[nodiscard]] std::vector<Vec2> withShortCuts(const std::vector<Vec2>& points) const;

  BodyQuery query_;
  Raster<std::uint8_t> arrivals_;  ///< For each cell searched, 1 + the step that reached it.
};

}  // namespace gridcast::internal
