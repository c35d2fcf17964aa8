#include <fmt/format.h>
#include <algorithm>
#include <cmath>

#include "engine/motion/pacing.hpp"
#include "scenes/document/scene_keys.hpp"
#include "scenes/paths/path_checks.hpp"
#include "scenes/paths/path_kinds.hpp"

namespace gridcast::internal {
namespace {

/// Solids are left to the search, since a route may pass over or under them.
std::optional<std::string> obstacleToRoute(const World& world, Vec2 point) {
  const BodyQuery query(world);
  const Cell cell = world.cellAt(point);
  return query.isWall(cell) ? query.obstacleToCamera(point, world.tileAt(cell).floorHeight)
                            : std::nullopt;
}

Vec2 pointOfVia(const Node& via) {
  if (!via.isObject()) return via.point();
  via.allowKeys(keys::kStop);
  return {via["x"].number(kAnyNumber), via["y"].number(kAnyNumber)};
}

Stop stopOfVia(const Node& via) {
  Stop stop{via["pause"].number({0, limits::kLongestLength}, 0)};
  if (via["look_at"]) stop.heading = headingTowards(via["look_at"], pointOfVia(via));
  return stop;
}

/// `reach` adds the way, and returns false if there is none.
template <class Reach>
void reachOrFail(const Node& via, const World& world, Reach reach) {
  const Vec2 point = pointOfVia(via);
  const std::string name = fmt::format("the point ({}, {})", point.x, point.y);
  if (const auto obstacle = obstacleToRoute(world, point))
    via.fail(fmt::format("{} {}", name, *obstacle));
  if (blame(via.location(), reach)) return;
  via.fail(fmt::format("{} is unreachable: no way through open cells and doors leads there{}", name,
                       !BodyQuery(world).hasOnlyWholeCells()
                           ? " that goes round solids, has room for the eye, and takes no "
                             "step above a third of the wall height"
                           : ""));
}

Route::Course courseThrough(const std::vector<Node>& vias, double speed, bool loops,
                            const PathContext& context) {
  std::optional<Route> route;
  for (const Node& via : vias) {
    reachOrFail(via, context.world, [&] {
      if (!route)
        route.emplace(BodyQuery(context.world), pointOfVia(via),
                      context.baseHasHeight ? std::optional(context.base.pose.z) : std::nullopt);
      return route->continueTo(pointOfVia(via));
    });
  }
  if (loops) reachOrFail(vias.front(), context.world, [&] { return route.value().close(); });
  return route.value().walk(context.base, speed);
}

}  // namespace

CameraPath readRoute(const Node& plan, const PathStyle& style, const PathContext& context) {
  plan.allowKeys(keys::kRoute);
  const bool hasDuration = plan.oneOf({"speed", "duration"}) == "duration";
  const double speed = plan["speed"].number(kLength, 1.5 * context.world.cellSize.x);
  const std::vector<Node> vias = plan["via"].items("a list of at least two points [x, y]", 2);
  Route::Course course = courseThrough(vias, speed, style.loops, context);

  Pacing pacing{.eases = style.eases, .loops = style.loops};
  double pauses = 0;
  bool isPaced = hasDuration || style.eases || style.loops;
  for (const Node& via : vias) {
    pauses += pacing.stops.emplace_back(stopOfVia(via)).pause;
    isPaced = isPaced || via["pause"] || via["look_at"];
  }
  double duration = plan["duration"].number(kLength, course.end - course.start + pauses);
  if (hasDuration && duration <= pauses)
    plan["duration"].expected(
        fmt::format("more than the {:g} seconds that the pauses take", pauses));

  // The last step is cut short, so that the last frame is on the last point.
  double steps = std::max(0.0, std::ceil(duration * context.fps - kRoundingSlack));
  if (style.loops) {
    // A loop lasts a whole number of frames, and its end is the frame after the last.
    steps = std::max(steps, 1.0);
    duration = steps-- / context.fps;
  }
  const int frames = frameCount(steps, style.path);
  pacing.moving = std::max(duration - pauses, limits::kShortestLength);
  if (isPaced) pace(course, pacing);
  return {std::move(course.tracks), context.fps, 0, frames};
}

}  // namespace gridcast::internal
