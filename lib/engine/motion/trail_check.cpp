#include "engine/motion/trail_check.hpp"

#include <algorithm>

#include "engine/bodies/move.hpp"

namespace gridcast::internal {
namespace {

// In cells. Stored scenes depend on these.
constexpr double kFollowerRadius = 0.19;
constexpr double kFollowerStride = 0.05;
constexpr double kNearEnough = 0.3;

/// Passes `visit` points all along a trail, in world units.
template <class Visit>
void forEachPoint(std::span<const GroundPoint> trail, Vec2 cellSize, Visit visit) {
  for (std::size_t leg = 1; leg < trail.size(); ++leg) {
    const Vec2 from = trail[leg - 1].point;
    const Vec2 to = trail[leg].point;
    const int strides = 1 + static_cast<int>(length(to - from) / kFollowerStride);
    for (int i = 1; i <= strides; ++i) visit(interpolate(from, to, 1.0 * i / strides) * cellSize);
  }
}

/// Goes straight for a point, or half left or right if that ends nearer, as it does at a corner.
Pose steer(const BodyQuery& query, const Pose& from, Vec2 point) {
  const World& world = query.world();
  const Vec2 way = point - from.position;
  // An agent that has fallen far behind is not asked to catch up in one step.
  const Vec2 ahead = way / std::max(1.0, length(way / world.cellSize));
  Pose best = from;
  for (const double aside : {0, -1, 1}) {
    const Vec2 step = (ahead + rightOf(ahead) * aside) / (1 + aside * aside);
    const Pose to =
        moveAgent(query, from, {step.x, step.y}, kFollowerRadius * world.shorterCellSide()).pose;
    if (length(to.position - point) < length(best.position - point)) best = to;
  }
  return best;
}

bool keepsClear(const RouteBody& agent, std::span<const GroundPoint> trail) {
  const auto isCramped = [&](const GroundPoint& from, const GroundPoint& to) {
    return agent.walk(from.point, to.point, from.ground, kFollowerRadius) != to.ground;
  };
  return std::adjacent_find(trail.begin(), trail.end(), isCramped) == trail.end();
}

}  // namespace

bool canAgentFollow(const RouteBody& body, std::span<const GroundPoint> trail) {
  const World& world = body.query().world();
  if (!world.relief || keepsClear(body.asAgent(), trail)) return true;
  Shot shot = body.query().shot();
  forEachPoint(trail, world.cellSize, [&](Vec2 point) {
    for (int i = 0; i < 9; ++i) {
      const Cell cell = world.cellAt(point) + Cell{i % 3 - 1, i / 3 - 1};
      if (world.tileAt(cell).structure == Structure::Door) shot.doors[cell] = 1;
    }
  });

  const BodyQuery query(world, shot);
  Pose pose{trail.front().point * world.cellSize, trail.front().ground + body.eyeHeight()};
  forEachPoint(trail, world.cellSize, [&](Vec2 point) { pose = steer(query, pose, point); });
  return length(pose.position / world.cellSize - trail.back().point) <= kNearEnough;
}

}  // namespace gridcast::internal
