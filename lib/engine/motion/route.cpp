#include "engine/motion/route.hpp"

#include <algorithm>
#include <cmath>

#include "base/core/trig.hpp"
#include "engine/motion/eye_line.hpp"
#include "engine/motion/trail_check.hpp"

namespace gridcast::internal {
namespace {

// Lengths in cells. Stored scenes depend on all of these.
constexpr double kCornerReach = 0.75;
constexpr double kCornerClearance = 0.2;
constexpr int kCornerAttempts = 6;
constexpr int kCurveSteps = 12;
constexpr double kLookAhead = 1.2;
constexpr double kLookBehind = 0.2;
constexpr double kDoorOpenWithin = 0.75;
constexpr double kDoorMovesWithin = 2;
constexpr double kSamePlace = 1e-9;

/// Appends a cubic Bezier curve, less its first point.
void appendCurve(std::vector<Vec2>& line, Vec2 a, Vec2 b, Vec2 c, Vec2 d) {
  for (int step = 1; step < kCurveSteps; ++step) {
    const double t = static_cast<double>(step) / kCurveSteps;
    const double s = 1 - t;
    line.push_back(a * (s * s * s) + b * (3 * s * s * t) + c * (3 * s * t * t) + d * (t * t * t));
  }
  line.push_back(d);
}

/// The camera looks in the mean direction of travel over a window that lies mostly ahead of it.
Track lookAhead(const std::vector<TimedPoint>& points, double secondsPerCell) {
  const double ahead = kLookAhead * secondsPerCell;
  const double behind = kLookBehind * secondsPerCell;
  const double end = points.back().time;

  // The integral of the direction, carried on straight beyond both ends, is piecewise linear.
  Track integral;
  double direction = angleOf(points[1].position - points[0].position);
  double sum = 0;
  integral.add(-behind, -behind * direction);
  integral.add(0, 0);
  std::vector<double> bends{0, end};
  for (std::size_t i = 1; i < points.size(); ++i) {
    direction += shorterTurn(direction, angleOf(points[i].position - points[i - 1].position));
    sum += direction * (points[i].time - points[i - 1].time);
    integral.add(points[i].time, sum);
    bends.push_back(std::max(0.0, points[i].time - ahead));
    bends.push_back(std::min(end, points[i].time + behind));
  }
  integral.add(end + ahead, sum + ahead * direction);

  std::sort(bends.begin(), bends.end());
  bends.erase(std::unique(bends.begin(), bends.end()), bends.end());
  Track heading;
  for (const double time : bends) {
    heading.add(time, (integral.at(time + ahead) - integral.at(time - behind)) / (ahead + behind));
  }
  return heading;
}

/// When the camera is in each door's cell, a quarter of a cell apart.
std::map<Cell, std::vector<double>> doorVisits(const World& world,
                                               const std::vector<TimedPoint>& points) {
  std::map<Cell, std::vector<double>> visits;
  for (std::size_t i = 1; i < points.size(); ++i) {
    const TimedPoint& from = points[i - 1];
    const TimedPoint& to = points[i];
    const int steps =
        1 + static_cast<int>(4 * length((to.position - from.position) / world.cellSize));
    for (int step = 0; step <= steps; ++step) {
      const double fraction = static_cast<double>(step) / steps;
      const Cell cell = world.cellAt(interpolate(from.position, to.position, fraction));
      if (world.tileAt(cell).structure != Structure::Door) continue;
      visits[cell].push_back(interpolate(from.time, to.time, fraction));
    }
  }
  return visits;
}

/// A door slides open as the camera comes, and back once it has gone.
Track doorTrack(const std::vector<double>& visits, double restingOpen, double secondsPerCell) {
  const double open = kDoorOpenWithin * secondsPerCell;
  const double moving = kDoorMovesWithin * secondsPerCell;
  Track track;
  for (std::size_t i = 0; i < visits.size(); ++i) {
    if (i == 0 || visits[i - 1] + moving < visits[i] - moving) {
      track.add(visits[i] - moving, restingOpen);
      track.add(visits[i] - open, 1);
    }
    if (i + 1 == visits.size() || visits[i] + moving < visits[i + 1] - moving) {
      track.add(visits[i] + open, 1);
      track.add(visits[i] + moving, restingOpen);
    }
  }
  return track;
}

}  // namespace

Route::Route(const BodyQuery& query, Vec2 start, std::optional<double> eye)
    : world_(query.world()), corners_{{start / world_.cellSize, true}} {
  Corner& first = corners_.front();
  first.ground = RouteBody(query, 0).groundAtStart(first.point, eye);
  eyeHeight_ = eye ? *eye - first.ground : world_.wallHeight / 2;
  continueIn(query);
}

void Route::continueIn(const BodyQuery& query) {
  if (!stages_.empty() && corners_.back().stage + 1 < stages_.size()) stages_.pop_back();
  Stage& stage = stages_.emplace_back(Stage{RouteBody(query, eyeHeight_)});
  if (query.hasOnlyWholeCells() && query.shot().doors.empty()) stage.finder.emplace(query);
}

bool Route::continueTo(Vec2 point) {
  const Vec2 goal = point / world_.cellSize;
  if (!world_.contains(cellHolding(goal)) || !world_.contains(cellHolding(corners_.back().point))) {
    return false;
  }
  const auto add = [this](Vec2 corner, double ground, BodyKind kind) {
    if (length(corner - corners_.back().point) > kSamePlace)
      corners_.push_back({corner, false, ground, stages_.size() - 1, kind});
  };
  if (auto& [body, finder] = stages_.back(); finder) {
    const auto way = finder->find(corners_.back().point, goal);
    if (!way) return false;
    for (const Vec2 corner : *way) add(corner, 0, BodyKind::Route);
  } else {
    const GroundPoint from{corners_.back().point, corners_.back().ground};
    auto trail = findTrail(body, from, goal);
    const bool isTooNarrow = trail && !canAgentFollow(body, *trail);
    if (isTooNarrow) trail = findTrail(body.asAgent(), from, goal);
    if (!trail) return false;
    for (const auto& [corner, ground] : *trail)
      add(corner, ground, isTooNarrow ? BodyKind::Agent : BodyKind::Route);
  }
  corners_.back().named = true;
  arrivals_.push_back(corners_.size() - 1);
  return true;
}

// The lap is repeated and one in the middle is used, so that its corners, heading, doors and eye
// height are those of an endless loop.
bool Route::close() {
  if (!continueTo(corners_.front().point * world_.cellSize)) return false;
  arrivals_.pop_back();
  const std::vector<Corner> lap(corners_.begin() + 1, corners_.end());
  if (lap.empty()) return true;
  double cells = 0;
  for (std::size_t i = 1; i < corners_.size(); ++i)
    cells += length(corners_[i].point - corners_[i - 1].point);
  constexpr double kRunUp = 2 * kDoorMovesWithin;
  const auto spare = static_cast<std::size_t>(std::min(std::ceil(kRunUp / cells), 16.0));
  for (std::size_t i = 0; i < 2 * spare; ++i)
    corners_.insert(corners_.end(), lap.begin(), lap.end());
  first_ = spare * lap.size();
  last_ = first_ + lap.size();
  for (std::size_t& arrival : arrivals_) arrival += first_;
  return true;
}

std::vector<Vec2> Route::corners() const {
  std::vector<Vec2> points;
  points.reserve(corners_.size());
  for (const Corner& corner : corners_) points.push_back(corner.point * world_.cellSize);
  return points;
}

std::vector<Vec2> Route::roundedCorner(std::size_t index, double reach) const {
  const Vec2 corner = corners_[index].point;
  const Vec2 in = normalized(corner - corners_[index - 1].point);
  const Vec2 out = normalized(corners_[index + 1].point - corner);
  const Vec2 from = corner - in * reach;
  const Vec2 to = corner + out * reach;
  std::vector<Vec2> curve{from};
  if (!corners_[index].named) {
    appendCurve(curve, from, corner - in * (reach / 3), corner + out * (reach / 3), to);
    return curve;
  }
  // Swing wide to pass through the point. Turning back makes a small clockwise loop.
  constexpr double kTurningBack = 1e-6;
  const Vec2 through = length(in + out) < kTurningBack ? rightOf(in) : normalized(in + out);
  const double handle = reach / 3;
  appendCurve(curve, from, from + in * handle, corner - through * handle, corner);
  appendCurve(curve, corner, corner + through * handle, to - out * handle, to);
  return curve;
}

bool Route::isClear(std::size_t index, const std::vector<Vec2>& curve) const {
  const Corner& corner = corners_[index];
  const Stage& stage = stages_[std::max(corner.stage, corners_[index + 1].stage)];
  if (const auto& finder = stage.finder) {
    const auto scrapes = [&](Vec2 a, Vec2 b) { return !finder->isClear(a, b, kCornerClearance); };
    return std::adjacent_find(curve.begin(), curve.end(), scrapes) == curve.end();
  }
  // The curve must begin and end on the ground that the straight legs have there.
  const RouteBody body = corner.kind == BodyKind::Agent ? stage.body.asAgent() : stage.body;
  std::optional<double> ground = body.walk(corner.point, curve.front(), corner.ground, 0);
  for (std::size_t i = 1; ground && i < curve.size(); ++i) {
    ground = body.walk(curve[i - 1], curve[i], *ground, kCornerClearance);
    if (ground) ground = body.stand(curve[i], *ground, kCornerClearance * 0.9);
  }
  return ground && ground == body.walk(corner.point, curve.back(), corner.ground, 0);
}

std::vector<Vec2> Route::roundedLine(std::vector<std::size_t>& passes) const {
  std::vector<Vec2> line{corners_.front().point};
  passes = {0};
  for (std::size_t i = 1; i + 1 < corners_.size(); ++i) {
    const Vec2 corner = corners_[i].point;
    double reach = std::min({kCornerReach, length(corner - corners_[i - 1].point) / 2,
                             length(corners_[i + 1].point - corner) / 2});
    std::vector<Vec2> rounded{corner};
    for (int attempt = 0; attempt < kCornerAttempts; ++attempt, reach /= 2) {
      const std::vector<Vec2> curve = roundedCorner(i, reach);
      if (isClear(i, curve)) {
        rounded = curve;
        break;
      }
    }
    passes.push_back(line.size() + rounded.size() / 2);
    line.insert(line.end(), rounded.begin(), rounded.end());
  }
  passes.push_back(line.size());
  line.push_back(corners_.back().point);
  return line;
}

Route::Course Route::walk(const Shot& base, double speed) const {
  std::vector<TimedPoint> points{{corners_.front().point * world_.cellSize, 0}};
  std::vector<std::size_t> passes;
  std::vector<double> times;  // Of each point of the line.
  for (const Vec2 point : roundedLine(passes)) {
    const Vec2 position = point * world_.cellSize;
    const Vec2 step = position - points.back().position;
    if (length(step / world_.cellSize) > kSamePlace)
      points.push_back({position, points.back().time + length(step) / speed});
    times.push_back(points.back().time);
  }

  Course result{.start = times[passes[first_]],
                .end = last_ ? times[passes[*last_]] : times.back()};
  for (const std::size_t corner : arrivals_) result.arrivals.push_back(times[passes[corner]]);
  Tracks& tracks = result.tracks;
  for (const TimedPoint& timed : points) {
    tracks.x.add(timed.time, timed.position.x);
    tracks.y.add(timed.time, timed.position.y);
  }
  if (const Stage& stage = stages_.front(); !stage.finder) {
    std::vector<RouteSample> samples = samplesAlong(points, world_.cellSize);
    double ground = corners_.front().ground;
    for (auto& [place, time] : samples)
      ground = place.ground =
          stage.body.groundUnder(place.point, ground + stage.body.highestStep());
    tracks.z = eyeLine(stage.body, samples);
  } else {
    tracks.z.add(0, base.pose.z);
  }
  tracks.pitch.add(0, base.pose.pitch);
  tracks.fov.add(0, base.fov);
  const double secondsPerCell = world_.shorterCellSide() / speed;
  if (points.size() > 1) {
    tracks.heading = lookAhead(points, secondsPerCell);
  } else {
    tracks.heading.add(0, base.pose.heading);
  }
  for (const auto& [cell, visits] : doorVisits(world_, points)) {
    tracks.world.doors[cell] = doorTrack(visits, world_.tileAt(cell).doorOpen, secondsPerCell);
  }
  return result;
}

std::optional<std::vector<Vec2>> cornersOfRoute(const BodyQuery& query, Vec2 from, Vec2 to,
                                                std::optional<double> eye) {
  const World& world = query.world();
  if (query.isWall(world.cellAt(from)) || query.isWall(world.cellAt(to))) return std::nullopt;
  Route route(query, from, eye);
  if (!route.continueTo(to)) return std::nullopt;
  std::vector<Vec2> corners = route.corners();
  corners.front() = from;  // Without the rounding of the way to cells and back.
  corners.back() = to;
  return corners;
}

}  // namespace gridcast::internal
