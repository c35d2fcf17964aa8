#include "engine/motion/action_planner.hpp"

#include <algorithm>
#include <cmath>
#include <queue>
#include <unordered_set>

#include "base/core/hash.hpp"
#include "base/core/trig.hpp"

namespace gridcast::internal {
namespace {

// Stored walks depend on all of these. Lengths are in cells.
constexpr int kCellsInLeg = 8;
constexpr double kWantedClearance = 0.4;

/// Overestimating the remaining cost makes the search quick, and the way only a little longer.
constexpr double kHeuristicWeight = 1.5;

struct Attempt {
  Pose pose;
  double cost = 0;
  std::size_t before = 0;
  Action action = Action::Forward;
};

std::vector<Action> actionsUpTo(const std::vector<Attempt>& attempts, std::size_t last) {
  std::vector<Action> actions;
  for (std::size_t at = last; at != 0; at = attempts[at].before)
    actions.push_back(attempts[at].action);
  std::reverse(actions.begin(), actions.end());
  return actions;
}

/// Poses that differ by less than half a step and half a turn count as one.
std::uint64_t bucketOf(const Pose& pose, const Gait& gait) {
  const auto index = [](double value) {
    return static_cast<std::int64_t>(std::floor(value + 0.37));
  };
  const Vec2 halves = pose.position / gait.step * 2;
  return hashAt(index(pose.heading / gait.turn), index(halves.x), index(halves.y));
}

}  // namespace

double ActionPlanner::actionsLeft(const Pose& pose, const Target& target) const {
  const auto toReach = [&](Vec2 point, double beyond) {
    const Vec2 way = point - pose.position;
    return (length(way) + beyond) / gait_.step +
           std::abs(shorterTurn(pose.heading, angleOf(way))) / gait_.turn;
  };
  const Cell here = world_.cellAt(pose.position);
  const int steps = field_.stepsFrom(here);
  if (steps == 0) return toReach(target.point, 0);
  double least = kInfinity;
  for (int dy = -1; dy <= 1; ++dy) {
    for (int dx = -1; dx <= 1; ++dx) {
      const Cell next{here.x + dx, here.y + dy};
      const int further = field_.stepsFrom(next);
      if (further == CellField::kUnreached ||
          (further >= steps && steps != CellField::kUnreached) ||
          !field_.connects(here, {next.x, here.y}) || !field_.connects(here, {here.x, next.y}))
        continue;
      const Vec2 aim = further == 0 ? target.point : world_.middleOf(next);
      least =
          std::min(least, toReach(aim, further * std::max(world_.cellSize.x, world_.cellSize.y)));
    }
  }
  return least;
}

std::optional<Pose> ActionPlanner::after(const Pose& pose, Action action) const {
  const Move move = moveAgent(query_, pose, gait_.stepFor(action), gait_.radius);
  if (!move.contact || clearanceOf(query_, pose, gait_.radius) < gait_.radius * (1 - 1e-6))
    return move.pose;
  return std::nullopt;
}

std::optional<std::vector<Action>> ActionPlanner::leg(const Pose& from, const Target& target,
                                                      std::size_t mostPoses) const {
  const int enough = field_.stepsFrom(world_.cellAt(from.position)) - kCellsInLeg;
  const double wanted = kWantedClearance * world_.shorterCellSide();
  std::vector<Attempt> attempts{{from}};
  std::unordered_set<std::uint64_t> tried;
  using Ranked = std::pair<double, std::size_t>;
  std::priority_queue<Ranked, std::vector<Ranked>, std::greater<>> open;
  for (open.emplace(0, 0); !open.empty() && attempts.size() < mostPoses;) {
    const std::size_t index = open.top().second;
    open.pop();
    const Attempt now = attempts[index];
    const int steps = field_.stepsFrom(world_.cellAt(now.pose.position));
    if (hasArrived(now.pose, target) || (steps >= kCellsInLeg && steps <= enough))
      return actionsUpTo(attempts, index);
    if (!tried.insert(bucketOf(now.pose, gait_)).second) continue;
    for (const Action action : {Action::Forward, Action::Left, Action::Right}) {
      const std::optional<Pose> next = after(now.pose, action);
      if (!next || tried.contains(bucketOf(*next, gait_))) continue;
      const double crowding =
          action == Action::Forward ? 1 - clearanceOf(query_, *next, wanted) / wanted : 0;
      const double cost = now.cost + 1 + 4 * crowding;
      open.emplace(cost + kHeuristicWeight * actionsLeft(*next, target), attempts.size());
      attempts.push_back({*next, cost, index, action});
    }
  }
  return std::nullopt;
}

}  // namespace gridcast::internal
