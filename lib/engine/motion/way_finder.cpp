#include "engine/motion/way_finder.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <queue>

#include "engine/motion/way_costs.hpp"

namespace gridcast::internal {
namespace {

constexpr std::array<Cell, 8> kSteps{
    {{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}}};

/// Short cuts stay this far from walls: nearly the half cell of a corridor's centre line.
constexpr double kShortCutClearance = 0.45;

struct Candidate {
  int estimate;
  int remaining;
  Cell cell;
  std::uint8_t step;

  friend auto operator<=>(const Candidate&, const Candidate&) = default;
};

}  // namespace

bool WayFinder::canStep(Cell from, Cell step) const {
  const Cell to = from + step;
  const std::array touched{from, to, Cell{to.x, from.y}, Cell{from.x, to.y}};
  return std::all_of(touched.begin(), touched.end(), [&](Cell cell) {
    // A door is taken straight through, and not along its panel.
    const Tile& tile = query_.world().tileAt(cell);
    const bool runsAlongPanel = (tile.doorRunsEastWest ? step.x : step.y) != 0;
    return !query_.isWall(cell) && !(tile.structure == Structure::Door && runsAlongPanel);
  });
}

// A*, with every tie broken by position so that the way is the same everywhere.
std::optional<std::vector<Cell>> WayFinder::searchCells(Cell from, Cell to) {
  std::priority_queue<Candidate, std::vector<Candidate>, std::greater<>> open;
  std::vector<Cell> searched;
  open.push({leastCost(from, to), leastCost(from, to), from, 0});
  while (!open.empty() && arrivals_.at(to.x, to.y) == 0) {
    const Candidate best = open.top();
    open.pop();
    std::uint8_t& arrival = arrivals_.at(best.cell.x, best.cell.y);
    if (arrival != 0) continue;
    arrival = static_cast<std::uint8_t>(best.step + 1);
    searched.push_back(best.cell);
    for (std::size_t step = 0; step < kSteps.size(); ++step) {
      const Cell next = best.cell + kSteps[step];
      if (!canStep(best.cell, kSteps[step]) || arrivals_.at(next.x, next.y) != 0) continue;
      const int cost = best.estimate - best.remaining + leastCost(best.cell, next);
      const int remaining = leastCost(next, to);
      open.push({cost + remaining, remaining, next, static_cast<std::uint8_t>(step)});
    }
  }

  std::optional<std::vector<Cell>> corners;
  if (arrivals_.at(to.x, to.y) != 0) {
    corners.emplace();
    int previous = 0;
    for (Cell cell = to; cell != from;) {
      const int arrival = arrivals_.at(cell.x, cell.y);
      if (arrival != previous) corners->push_back(cell);
      previous = arrival;
      cell = {cell.x - kSteps[arrival - 1].x, cell.y - kSteps[arrival - 1].y};
    }
    corners->push_back(from);
    std::reverse(corners->begin(), corners->end());
  }
  for (const Cell cell : searched) arrivals_.at(cell.x, cell.y) = 0;
  return corners;
}

bool WayFinder::isClear(Vec2 from, Vec2 to, double clearance) const {
  if (from.x > to.x) std::swap(from, to);
  const auto yAt = [&](double x) {
    return interpolate(from.y, to.y, std::clamp((x - from.x) / (to.x - from.x), 0.0, 1.0));
  };
  const int lastColumn = cellHolding({to.x + clearance, 0}).x;
  for (int x = cellHolding({from.x - clearance, 0}).x; x <= lastColumn; ++x) {
    // The part of the segment that comes within `clearance` of this column of cells.
    const double first = from.x == to.x ? from.y : yAt(x - clearance);
    const double last = from.x == to.x ? to.y : yAt(x + 1 + clearance);
    const int lastRow = cellHolding({0, std::max(first, last) + clearance}).y;
    for (int y = cellHolding({0, std::min(first, last) - clearance}).y; y <= lastRow; ++y) {
      if (query_.isWall({x, y})) return false;
    }
  }
  return true;
}

std::vector<Vec2> WayFinder::withShortCuts(const std::vector<Vec2>& points) const {
  std::vector<Vec2> kept{points.front()};
  for (std::size_t at = 0; at + 1 < points.size();) {
    std::size_t next = std::min(points.size() - 1, at + 1 + kMostCornersSkipped);
    while (next > at + 1 && !isClear(points[at], points[next], kShortCutClearance)) --next;
    if (points[next] != kept.back()) kept.push_back(points[next]);
    at = next;
  }
  return kept;
}

std::optional<std::vector<Vec2>> WayFinder::find(Vec2 from, Vec2 to) {
  const auto corners = searchCells(cellHolding(from), cellHolding(to));
  if (!corners) return std::nullopt;
  std::vector<Vec2> points{from};
  if (corners->size() > 1) {
    for (const Cell corner : *corners) points.push_back(centreOf(corner));
    // An end that lies off its cell's centre need not double back to it, if there is room.
    constexpr double kEndClearance = 0.25;
    if (isClear(from, points[2], kEndClearance)) points.erase(points.begin() + 1);
    if (isClear(points[points.size() - 2], to, kEndClearance)) points.pop_back();
  }
  points.push_back(to);
  return withShortCuts(points);
}

}  // namespace gridcast::internal
