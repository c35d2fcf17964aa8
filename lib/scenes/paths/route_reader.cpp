#include <fmt/format.h>
#include <algorithm>
#include <cmath>
#include <deque>

#include "engine/motion/pacing.hpp"
#include "engine/motion/shot_changes.hpp"
#include "scenes/document/scene_keys.hpp"
#include "scenes/paths/path_checks.hpp"
#include "scenes/paths/path_kinds.hpp"

namespace gridcast::internal {
namespace {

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

/// Finds each leg in the world as it is at first, or else as the next event that opens a way has
/// it.
class RouteBuilder {
 public:
  RouteBuilder(const Events& events, double speed, const PathContext& context)
      : context_(context),
        timeline_(events.timeline()),
        times_(events.timesOfMoves()),
        speed_(speed) {
    addStage(0);
  }

  void goTo(const Node& via) {
    const Vec2 point = pointOfVia(via);
    reach(via, [&](Route& route) { return route.continueTo(point); });
  }
  void close(const Node& first) {
    reach(first, [](Route& route) { return route.close(); });
  }

  [[nodiscard]] Route::Course course() const { return route_.value().walk(context_.base, speed_); }

 private:
  [[nodiscard]] BodyQuery query() const { return {context_.world, stages_.back()}; }

  [[nodiscard]] bool staysShut(Cell door) const {
    const Track& track = timeline_.tracks().doors.at(door);
    bool isShut = track.firstValue() == 0;
    track.forEachChange([&](double /*from*/, double /*until*/) { isShut = false; });
    return isShut;
  }

  void addStage(double time) {
    timeline_.apply(time, stages_.emplace_back());
    standSprites(context_.world, stages_.back());
    // The route may pass a door that events open at any time.
    std::erase_if(stages_.back().doors,
                  [this](const auto& door) { return !staysShut(door.first); });
    if (route_) route_->continueIn(query());
  }

  /// `add` adds the way, and returns false if there is none.
  template <class Add>
  void reach(const Node& via, Add add) {
    const World& world = context_.world;
    const Vec2 point = pointOfVia(via);
    // Solids are left to the search, since a route may pass over or under them.
    const auto isInWall = [&] { return query().isWall(world.cellAt(point)); };
    const auto isReached = [&] {
      if (isInWall()) return false;
      if (!route_) route_.emplace(query(), point, context_.startingEye());
      return add(*route_);
    };
    while (!blame(via.location(), isReached)) {
      if (nextTime_ == times_.size()) refuse(via, isInWall());
      addStage(times_[nextTime_++]);
    }
  }

  [[noreturn]] void refuse(const Node& via, bool isInWall) const {
    const Vec2 point = pointOfVia(via);
    std::string cause = "is unreachable: no way through open cells and doors leads there";
    if (isInWall) {
      cause = query().obstacleToCamera(point, context_.world.floorAt(point)).value_or(cause);
    } else if (!query().hasOnlyWholeCells()) {
      cause +=
          " that goes round solids, has room for the eye, and takes no step above a third of the "
          "wall height";
    }
    const BlockedPath blocked(via.location(),
                              fmt::format("the point ({}, {}) {}", point.x, point.y, cause), point);
    if (!route_) throw BlockedPath(blocked);
    Route::Course soFar = course();
    const double frames = std::min(std::ceil(soFar.end * context_.fps) + 1, 1.0 * limits::kFrames);
    throw blocked.along({std::move(soFar.tracks), context_.fps, 0, static_cast<int>(frames)});
  }

  const PathContext& context_;
  Timeline timeline_;
  const std::vector<double>& times_;
  std::size_t nextTime_ = 0;
  double speed_;
  std::deque<Shot> stages_;  ///< The route refers to them.
  std::optional<Route> route_;
};

}  // namespace

CameraPath readRoute(const Node& plan, const PathStyle& style, const Events& events,
                     const PathContext& context) {
  plan.allowKeys(keys::kRoute);
  const bool hasDuration = plan.oneOf({"speed", "duration"}) == "duration";
  const double speed = plan["speed"].number(kLength, 1.5 * context.world.cellSize.x);
  const std::vector<Node> vias = plan["via"].items("a list of at least two points [x, y]", 2);
  RouteBuilder builder(events, speed, context);
  for (const Node& via : vias) builder.goTo(via);
  if (style.loops) builder.close(vias.front());
  Route::Course course = builder.course();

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
  CameraPath path(std::move(course.tracks), context.fps, 0, frames);
  path.setEvents(events.timeline(style.loops ? std::optional(duration) : std::nullopt));
  return path;
}

}  // namespace gridcast::internal
