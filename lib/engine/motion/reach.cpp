#include "engine/motion/reach.hpp"

#include <queue>

#include "engine/bodies/move.hpp"

namespace gridcast::internal {
namespace {

// Stored walks depend on these.
constexpr int kPlacesInCell = 4;
/// In cells. A thin body misses no gap that lies between two places.
constexpr double kRadius = 0.05;

}  // namespace

std::set<Cell> Reach::from(Cell start, std::size_t most) {
  const World& world = query_.world();
  const Vec2 stride = world.cellSize / kPlacesInCell;
  std::set<Cell> cells;
  std::queue<std::pair<Cell, double>> open;
  const auto arrive = [&](Cell place, double ground) {
    if (!visited_.emplace(place, ground).second) return;
    open.emplace(place, ground);
    cells.insert({place.x / kPlacesInCell, place.y / kPlacesInCell});
  };
  arrive(cellHolding(centreOf(start) * kPlacesInCell),
         query_.groundFor(world.middleOf(start), eyeHeight_));
  for (; !open.empty() && cells.size() < most; open.pop()) {
    const auto [place, ground] = open.front();
    const Pose pose{toVec2(place) * stride, ground + eyeHeight_};
    for (const Cell step : kNeighbourSteps) {
      if (visited_.contains({place + step, ground})) continue;
      const Vec2 shift = toVec2(step) * stride;
      const Move move =
          moveAgent(query_, pose, {shift.x, shift.y}, kRadius * world.shorterCellSide());
      if (!move.contact) arrive(place + step, query_.groundUnder(move.pose.position, move.pose.z));
    }
  }
  return cells;
}

}  // namespace gridcast::internal
