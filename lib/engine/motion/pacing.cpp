#include "engine/motion/pacing.hpp"

#include <algorithm>
#include <cmath>

#include "base/core/trig.hpp"

namespace gridcast::internal {
namespace {

// Stored scenes depend on these.
constexpr double kBrakingSeconds = 0.5;  ///< The braking distance, as a time at the mean speed.
constexpr double kMostBrakingShare = 0.2;
constexpr double kGlanceDegreesASecond = 50;
constexpr double kShortestGlance = 1;

/// A point of the course at which something happens.
struct PacedPoint {
  double at = 0;  ///< In the time of the tracks.
  Stop stop;
  bool rests = false;
  double arrival = 0;  ///< In the time of the frames.

  [[nodiscard]] double departure() const { return arrival + stop.pause; }
};

/// The two ends, and the stops that pause or look. Stops in one place become one.
std::vector<PacedPoint> pacedPointsOf(const Route::Course& course, const Pacing& pacing) {
  std::vector<PacedPoint> points{{course.start}};
  for (std::size_t i = 0; i < pacing.stops.size(); ++i) {
    const Stop& stop = pacing.stops[i];
    if (stop.pause == 0 && !stop.heading) continue;
    if (course.arrivals[i] != points.back().at || (stop.heading && points.back().stop.heading))
      points.push_back({course.arrivals[i]});
    points.back().stop = {points.back().stop.pause + stop.pause,
                          stop.heading ? stop.heading : points.back().stop.heading};
  }
  if (points.back().at != course.end || points.size() == 1) points.push_back({course.end});
  for (PacedPoint& point : points) point.rests = point.stop.pause > 0;
  PacedPoint& first = points.front();
  PacedPoint& last = points.back();
  if (pacing.eases || (pacing.loops && (first.rests || last.rests)))
    first.rests = last.rests = true;
  if (pacing.loops && !last.stop.heading) last.stop.heading = first.stop.heading;
  if (pacing.loops && !first.stop.heading) first.stop.heading = last.stop.heading;
  return points;
}

/// Speed changes evenly while the camera brakes or sets off, and is the same everywhere else.
Track clockThrough(std::vector<PacedPoint>& points, double moving) {
  const double way = points.back().at - points.front().at;
  const auto rampOf = [&](std::size_t leg) {
    return way == 0 ? 0
                    : std::min(kBrakingSeconds * way / moving,
                               kMostBrakingShare * (points[leg + 1].at - points[leg].at));
  };
  double ramps = 0;
  for (std::size_t leg = 0; leg + 1 < points.size(); ++leg)
    ramps += (points[leg].rests ? rampOf(leg) : 0) + (points[leg + 1].rests ? rampOf(leg) : 0);
  const double cruise = way == 0 ? 1 : (way + ramps) / moving;

  Track clock;
  double now = 0;
  for (std::size_t leg = 0; leg < points.size(); ++leg) {
    PacedPoint& point = points[leg];
    point.arrival = now;
    clock.add(now, point.at, point.rests ? 0 : cruise);
    clock.add(now = point.departure(), point.at, point.rests ? 0 : cruise);
    if (leg + 1 == points.size() || points[leg + 1].at == point.at) continue;
    const double out = point.rests ? rampOf(leg) : 0;
    const double in = points[leg + 1].rests ? rampOf(leg) : 0;
    clock.add(now += 2 * out / cruise, point.at + out, cruise);
    clock.add(now += (points[leg + 1].at - in - point.at - out) / cruise, points[leg + 1].at - in,
              cruise);
    now += 2 * in / cruise;
  }
  return clock;
}

std::vector<Glance> glancesAt(const std::vector<PacedPoint>& points, const Track& heading) {
  std::vector<Glance> glances;
  for (std::size_t i = 0; i < points.size(); ++i) {
    const PacedPoint& point = points[i];
    if (!point.stop.heading) continue;
    const double ahead = heading.at(point.at);
    const double turn = shorterTurn(ahead, *point.stop.heading);
    const double seconds = std::max(kShortestGlance, std::abs(turn) / kGlanceDegreesASecond);
    // Between two stops in one place, the turn takes the end of the first pause.
    const bool followsInPlace = i > 0 && points[i - 1].at == point.at;
    const double earliest =
        i == 0 ? 0
               : points[i - 1].departure() - (followsInPlace ? points[i - 1].stop.pause / 2 : 0);
    const double latest = i + 1 == points.size() ? point.departure() : points[i + 1].arrival;
    glances.push_back({std::max(earliest, point.arrival - seconds), point.arrival,
                       point.departure(), std::min(latest, point.departure() + seconds),
                       ahead + turn});
  }
  // The last frame of a route may come a little after its end.
  if (points.back().stop.heading) glances.back().holdsUntil = glances.back().turnsUntil = kInfinity;
  return glances;
}

}  // namespace

void pace(Route::Course& course, const Pacing& pacing) {
  std::vector<PacedPoint> points = pacedPointsOf(course, pacing);
  course.tracks.clock = clockThrough(points, pacing.moving);
  course.tracks.glances = glancesAt(points, course.tracks.heading);
}

}  // namespace gridcast::internal
