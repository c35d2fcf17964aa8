#include <fmt/format.h>

#include "engine/motion/walk.hpp"
#include "scenes/document/scene_keys.hpp"
#include "scenes/paths/path_kinds.hpp"

namespace gridcast::internal {
namespace {

WalkPlan readWalkPlan(const Node& node, const Events& events, const PathContext& context) {
  constexpr int kMostFramesToGoal = 1'000'000;
  const World& world = context.world;
  const Pose& base = context.base.pose;
  const BodyQuery query(world);
  const double cell = world.shorterCellSide();
  node.allowKeys(keys::kWalk);
  WalkPlan plan{
      .frames = node["frames"].integer(
          1, limits::kFrames, node["goal"] ? std::optional(kMostFramesToGoal) : std::nullopt),
      .gait = {node["step"].number({cell / 100, 4 * cell}, 0.25 * cell),
               node["turn"].number({1, 180}, 15), 0.2 * cell},
      .eyeHeight = world.wallHeight / 2,
      .pitch = base.pitch,
      .seed = context.seed,
      .fps = context.fps,
      .events = events.timeline()};
  if (context.baseHasPosition) plan.start = base.position;
  if (context.baseHasPosition || context.baseHasHeading) plan.heading = base.heading;
  if (context.baseHasHeight)
    plan.eyeHeight = base.z - (plan.start ? query.groundUnder(*plan.start, base.z) : 0);
  if (const Node goal = node["goal"]) {
    const Vec2 point = plan.goal.emplace(goal.point());
    Shot last;
    plan.events.apply(plan.events.end(), last);
    const double eye = query.groundFor(point, plan.eyeHeight) + plan.eyeHeight;
    if (const auto obstacle = BodyQuery(world, last).obstacleToCamera(point, eye))
      throw BlockedPath(goal.location(),
                        fmt::format("a camera at ({}, {}) {}", point.x, point.y, *obstacle), point);
  }
  return plan;
}

CameraPath pathAlong(const Walk& walk, const WalkPlan& plan, const PathContext& context) {
  Tracks tracks;
  tracks.pitch.add(0, plan.pitch);
  tracks.fov.add(0, context.base.fov);
  std::vector<ListedFrame> frames;
  for (const Pose& pose : walk.poses) {
    const auto number = static_cast<int>(frames.size());
    frames.push_back({number, number, number / context.fps});
    tracks.x.add(number, pose.position.x);
    tracks.y.add(number, pose.position.y);
    tracks.z.add(number, pose.z);
    tracks.heading.add(number, pose.heading);
  }
  CameraPath path(std::move(tracks), context.fps, std::move(frames), {.actions = walk.actions});
  path.setEvents(plan.events);
  return path;
}

}  // namespace

CameraPath readWalk(const Node& node, const Events& events, const PathContext& context,
                    Warnings& warnings) {
  const WalkPlan plan = readWalkPlan(node, events, context);
  const Walk walk = takeWalk(context.world, plan);
  switch (walk.ending) {
    case Walk::Ending::NowhereToStand:
      node.fail("the map has no open cell with room for a walk to start in");
    case Walk::Ending::NoWayToGoal:
      throw BlockedPath(
          node["goal"].location(),
          fmt::format("found no way there from ({:g}, {:g}) with steps of {:g} and turns of {:g} "
                      "degrees; a walk opens no doors, and keeps {:g} from all that is solid",
                      walk.poses.front().position.x, walk.poses.front().position.y, plan.gait.step,
                      plan.gait.turn, plan.gait.radius),
          node["goal"].point())
          .along(pathAlong(walk, plan, context));
    case Walk::Ending::OutOfFrames:
      warnings.push_back(messageAt(node["frames"].location(),
                                   fmt::format("the walk ends after {}, before it reaches its goal",
                                               counted(plan.frames, "frame"))));
      break;
    case Walk::Ending::Done: break;
  }

  return pathAlong(walk, plan, context);
}

}  // namespace gridcast::internal
