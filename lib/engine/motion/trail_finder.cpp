#include "engine/motion/trail_finder.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <queue>

#include "base/core/error.hpp"
#include "engine/motion/way_costs.hpp"

namespace gridcast::internal {

namespace {

// Lengths in cells. Stored scenes depend on all of these.
constexpr int kNodesInCell = 4;
constexpr double kLeastClearance = 0.2;
constexpr double kEasyClearance = 0.45;
constexpr double kClearanceAtEnds = 0.04;
constexpr int kCrampedCost = 8;
constexpr std::size_t kMostNodes = 1'000'000;

/// A bridge and the floor under it are different nodes.
struct TrailNode {
  Cell place;  ///< In quarters of a cell.
  double ground;

  [[nodiscard]] Vec2 point() const { return toVec2(place) / kNodesInCell; }
  friend auto operator<=>(const TrailNode&, const TrailNode&) = default;
};

struct OpenNode {
  int estimate;
  int remaining;
  TrailNode node;
  std::optional<TrailNode> before;

  friend auto operator<=>(const OpenNode&, const OpenNode&) = default;
};

Cell nodeNear(Vec2 point) { return cellHolding(point * kNodesInCell + Vec2{0.5, 0.5}); }

/// A*, with every tie broken by position so that the way is the same everywhere.
class TrailSearch {
 public:
  TrailSearch(const RouteBody& body, Vec2 goal)
      : body_(body), goal_(goal), nearGoal_(nodeNear(goal)) {}

  /// The points where the way turns.
  std::optional<std::vector<GroundPoint>> from(GroundPoint start) {
    forEachNeighbour(nodeNear(start.point), [&](Cell place) {
      const auto ground =
          body_.walk(start.point, TrailNode{place}.point(), start.ground, kClearanceAtEnds);
      if (ground)
        offer({place, *ground}, std::nullopt,
              static_cast<int>(kStraightCost * kNodesInCell *
                               length(TrailNode{place}.point() - start.point)));
    });
    while (!open_.empty()) {
      const OpenNode best = open_.top();
      open_.pop();
      if (!before_.try_emplace(best.node, best.before).second) continue;
      if (before_.size() > kMostNodes)
        throw Error(
            "the search for a way to it passed the limit of 1,000,000 places; name points in "
            "between");
      if (best.remaining <= kDiagonalCost) {
        if (const auto ground =
                body_.walk(best.node.point(), goal_, best.node.ground, kClearanceAtEnds))
          return turnsOf(start, best.node, {goal_, *ground});
      }
      forEachNeighbour(best.node.place, [&](Cell place) { stepTo(place, best); });
    }
    return std::nullopt;
  }

 private:
  template <class Visit>
  static void forEachNeighbour(Cell place, Visit visit) {
    for (int i = 0; i < 9; ++i) visit(Cell{place.x + i % 3 - 1, place.y + i / 3 - 1});
  }

  void stepTo(Cell place, const OpenNode& best) {
    const TrailNode& node = best.node;
    if (before_.contains({place, node.ground})) return;
    if (const auto ground =
            body_.walk(node.point(), TrailNode{place}.point(), node.ground, kLeastClearance))
      offer({place, *ground}, node, best.estimate - best.remaining + leastCost(node.place, place));
  }

  void offer(TrailNode node, std::optional<TrailNode> before, int cost) {
    if (!body_.stand(node.point(), node.ground, kLeastClearance)) return;
    if (!body_.stand(node.point(), node.ground, kEasyClearance)) cost += kCrampedCost;
    const int remaining = leastCost(node.place, nearGoal_);
    open_.push({cost + remaining, remaining, node, before});
  }

  [[nodiscard]] std::vector<GroundPoint> turnsOf(GroundPoint start, TrailNode last,
                                                 GroundPoint end) const {
    std::vector<GroundPoint> turns{end};
    for (std::optional<TrailNode> node = last; node; node = before_.at(*node)) {
      const std::optional<TrailNode>& before = before_.at(*node);
      const Vec2 onwards = turns.back().point - node->point();
      if (!before || cross(node->point() - before->point(), onwards) != 0)
        turns.push_back({node->point(), node->ground});
    }
    turns.push_back(start);
    std::reverse(turns.begin(), turns.end());
    return turns;
  }

  const RouteBody& body_;
  Vec2 goal_;
  Cell nearGoal_;
  std::priority_queue<OpenNode, std::vector<OpenNode>, std::greater<>> open_;
  std::map<TrailNode, std::optional<TrailNode>> before_;
};

std::vector<GroundPoint> straightened(const RouteBody& body, const std::vector<GroundPoint>& turns,
                                      double clearance) {
  std::vector<GroundPoint> kept{turns.front()};
  for (std::size_t at = 0; at + 1 < turns.size();) {
    std::size_t next = std::min(turns.size() - 1, at + 1 + kMostCornersSkipped);
    while (next > at + 1 && body.walk(turns[at].point, turns[next].point, turns[at].ground,
                                      clearance) != turns[next].ground)
      --next;
    kept.push_back(turns[next]);
    at = next;
  }
  return kept;
}

}  // namespace

std::optional<std::vector<GroundPoint>> findTrail(const RouteBody& body, const GroundPoint& from,
                                                  Vec2 to) {
  const auto turns = TrailSearch(body, to).from(from);
  if (!turns) return std::nullopt;
  // Short cuts with a wide clearance come first, so narrow ones are left only in narrow places.
  return straightened(body, straightened(body, *turns, kEasyClearance),
                      (kEasyClearance + kLeastClearance) / 2);
}

}  // namespace gridcast::internal
