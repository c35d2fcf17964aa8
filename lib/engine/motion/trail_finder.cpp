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
struct Node {
  Cell place;  ///< In quarters of a cell.
  double ground;

  [[nodiscard]] Vec2 point() const { return toVec2(place) / kNodesInCell; }
  friend auto operator<=>(const Node&, const Node&) = default;
};

struct Lead {
  int estimate;
  int remaining;
  Node node;
  std::optional<Node> before;

  friend auto operator<=>(const Lead&, const Lead&) = default;
};

Cell nodeNear(Vec2 point) { return cellHolding(point * kNodesInCell + Vec2{0.5, 0.5}); }

/// A*, with every tie broken by position so that the way is the same everywhere.
class TrailSearch {
 public:
  TrailSearch(const Walker& walker, Vec2 goal)
      : walker_(walker), goal_(goal), nearGoal_(nodeNear(goal)) {}

  /// The points where the way turns.
  std::optional<std::vector<Foothold>> from(Foothold start) {
    forEachNeighbour(nodeNear(start.point), [&](Cell place) {
      const auto ground =
          walker_.walk(start.point, Node{place}.point(), start.ground, kClearanceAtEnds);
      if (ground)
        offer({place, *ground}, std::nullopt,
              static_cast<int>(kStraightCost * kNodesInCell *
                               length(Node{place}.point() - start.point)));
    });
    while (!open_.empty()) {
      const Lead lead = open_.top();
      open_.pop();
      if (!before_.try_emplace(lead.node, lead.before).second) continue;
      if (before_.size() > kMostNodes)
        throw Error(
            "the search for a way to it passed the limit of 1,000,000 places; name points in "
            "between");
      if (lead.remaining <= kDiagonalCost) {
        if (const auto ground =
                walker_.walk(lead.node.point(), goal_, lead.node.ground, kClearanceAtEnds))
          return turnsOf(start, lead.node, {goal_, *ground});
      }
      forEachNeighbour(lead.node.place, [&](Cell place) { stepTo(place, lead); });
    }
    return std::nullopt;
  }

 private:
  template <class Visit>
  static void forEachNeighbour(Cell place, Visit visit) {
    for (int i = 0; i < 9; ++i) visit(Cell{place.x + i % 3 - 1, place.y + i / 3 - 1});
  }

  void stepTo(Cell place, const Lead& lead) {
    const Node& node = lead.node;
    if (before_.contains({place, node.ground})) return;
    if (const auto ground =
            walker_.walk(node.point(), Node{place}.point(), node.ground, kLeastClearance))
      offer({place, *ground}, node, lead.estimate - lead.remaining + leastCost(node.place, place));
  }

  void offer(Node node, std::optional<Node> before, int cost) {
    if (!walker_.stand(node.point(), node.ground, kLeastClearance)) return;
    if (!walker_.stand(node.point(), node.ground, kEasyClearance)) cost += kCrampedCost;
    const int remaining = leastCost(node.place, nearGoal_);
    open_.push({cost + remaining, remaining, node, before});
  }

  [[nodiscard]] std::vector<Foothold> turnsOf(Foothold start, Node last, Foothold end) const {
    std::vector<Foothold> turns{end};
    for (std::optional<Node> node = last; node; node = before_.at(*node)) {
      const std::optional<Node>& before = before_.at(*node);
      const Vec2 onwards = turns.back().point - node->point();
      if (!before || cross(node->point() - before->point(), onwards) != 0)
        turns.push_back({node->point(), node->ground});
    }
    turns.push_back(start);
    std::reverse(turns.begin(), turns.end());
    return turns;
  }

  const Walker& walker_;
  Vec2 goal_;
  Cell nearGoal_;
  std::priority_queue<Lead, std::vector<Lead>, std::greater<>> open_;
  std::map<Node, std::optional<Node>> before_;
};

std::vector<Foothold> straightened(const Walker& walker, const std::vector<Foothold>& turns,
                                   double clearance) {
  std::vector<Foothold> kept{turns.front()};
  for (std::size_t at = 0; at + 1 < turns.size();) {
    std::size_t next = std::min(turns.size() - 1, at + 1 + kMostCornersSkipped);
    while (next > at + 1 && walker.walk(turns[at].point, turns[next].point, turns[at].ground,
                                        clearance) != turns[next].ground)
      --next;
    kept.push_back(turns[next]);
    at = next;
  }
  return kept;
}

}  // namespace

std::optional<std::vector<Foothold>> findTrail(const Walker& walker, const Foothold& from,
                                               Vec2 to) {
  const auto turns = TrailSearch(walker, to).from(from);
  if (!turns) return std::nullopt;
  // Roomy short cuts go first, so that tight ones are left only for where the way is tight anyway.
  return straightened(walker, straightened(walker, *turns, kEasyClearance),
                      (kEasyClearance + kLeastClearance) / 2);
}

}  // namespace gridcast::internal
