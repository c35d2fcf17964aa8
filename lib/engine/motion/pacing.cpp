#include "engine/motion/pacing.hpp"

#include <algorithm>
#include <cmath>

#include "base/core/trig.hpp"

namespace gridcast::internal {
namespace {

// Stored scenes depend on these.
constexpr double kBrakingSeconds = 0.5;  ///< Of way at the mean speed; braking takes twice as long.
constexpr double kMostBrakingShare = 0.2;
constexpr double kGlanceDegreesASecond = 50;
constexpr double kShortestGlance = 1;

/// A point of the course at which something happens.
struct Landmark {
  double at = 0;  ///< In the time of the tracks.
  Stop stop;
  bool rests = false;
  double arrival = 0;  ///< In the time of the frames.

  [[nodiscard]] double departure() const { return arrival + stop.pause; }
};

/// The two ends, and the stops that pause or look. Stops in one place become one.
std::vector<Landmark> landmarksOf(const Route::Course& course, const Pacing& pacing) {
  std::vector<Landmark> marks{{course.start}};
  for (std::size_t i = 0; i < pacing.stops.size(); ++i) {
    const Stop& stop = pacing.stops[i];
    if (stop.pause == 0 && !stop.heading) continue;
    if (course.arrivals[i] != marks.back().at || (stop.heading && marks.back().stop.heading))
      marks.push_back({course.arrivals[i]});
    marks.back().stop = {marks.back().stop.pause + stop.pause,
                         stop.heading ? stop.heading : marks.back().stop.heading};
  }
  if (marks.back().at != course.end || marks.size() == 1) marks.push_back({course.end});
  for (Landmark& mark : marks) mark.rests = mark.stop.pause > 0;
  Landmark& first = marks.front();
  Landmark& last = marks.back();
  if (pacing.eases || (pacing.loops && (first.rests || last.rests)))
    first.rests = last.rests = true;
  if (pacing.loops && !last.stop.heading) last.stop.heading = first.stop.heading;
  if (pacing.loops && !first.stop.heading) first.stop.heading = last.stop.heading;
  return marks;
}

/// Speed changes evenly while the camera brakes or sets off, and is the same everywhere else.
Track clockThrough(std::vector<Landmark>& marks, double moving) {
  const double way = marks.back().at - marks.front().at;
  const auto rampOf = [&](std::size_t leg) {
    return way == 0 ? 0
                    : std::min(kBrakingSeconds * way / moving,
                               kMostBrakingShare * (marks[leg + 1].at - marks[leg].at));
  };
  double ramps = 0;
  for (std::size_t leg = 0; leg + 1 < marks.size(); ++leg)
    ramps += (marks[leg].rests ? rampOf(leg) : 0) + (marks[leg + 1].rests ? rampOf(leg) : 0);
  const double cruise = way == 0 ? 1 : (way + ramps) / moving;

  Track clock;
  double now = 0;
  for (std::size_t leg = 0; leg < marks.size(); ++leg) {
    Landmark& mark = marks[leg];
    mark.arrival = now;
    clock.add(now, mark.at, mark.rests ? 0 : cruise);
    clock.add(now = mark.departure(), mark.at, mark.rests ? 0 : cruise);
    if (leg + 1 == marks.size() || marks[leg + 1].at == mark.at) continue;
    const double out = mark.rests ? rampOf(leg) : 0;
    const double in = marks[leg + 1].rests ? rampOf(leg) : 0;
    clock.add(now += 2 * out / cruise, mark.at + out, cruise);
    clock.add(now += (marks[leg + 1].at - in - mark.at - out) / cruise, marks[leg + 1].at - in,
              cruise);
    now += 2 * in / cruise;
  }
  return clock;
}

std::vector<Glance> glancesAt(const std::vector<Landmark>& marks, const Track& heading) {
  std::vector<Glance> glances;
  for (std::size_t i = 0; i < marks.size(); ++i) {
    const Landmark& mark = marks[i];
    if (!mark.stop.heading) continue;
    const double ahead = heading.at(mark.at);
    const double turn = shorterTurn(ahead, *mark.stop.heading);
    const double seconds = std::max(kShortestGlance, std::abs(turn) / kGlanceDegreesASecond);
    // Between two stops in one place, the turn takes the end of the first pause.
    const bool followsInPlace = i > 0 && marks[i - 1].at == mark.at;
    const double earliest =
        i == 0 ? 0 : marks[i - 1].departure() - (followsInPlace ? marks[i - 1].stop.pause / 2 : 0);
    const double latest = i + 1 == marks.size() ? mark.departure() : marks[i + 1].arrival;
    glances.push_back({std::max(earliest, mark.arrival - seconds), mark.arrival, mark.departure(),
                       std::min(latest, mark.departure() + seconds), ahead + turn});
  }
  // The last frame of a route may come a little after its end.
  if (marks.back().stop.heading) glances.back().holdsUntil = glances.back().turnsUntil = kInfinity;
  return glances;
}

}  // namespace

void pace(Route::Course& course, const Pacing& pacing) {
  std::vector<Landmark> marks = landmarksOf(course, pacing);
  course.tracks.clock = clockThrough(marks, pacing.moving);
  course.tracks.glances = glancesAt(marks, course.tracks.heading);
}

}  // namespace gridcast::internal
