#include "engine/motion/tracks.hpp"

#include <algorithm>

#include "base/core/trig.hpp"

namespace gridcast::internal {
namespace {

/// From 0 to 1, with no speed at either end.
double gentleShare(double time, double from, double until) {
  if (time >= until) return 1;
  if (time <= from) return 0;
  const double share = (time - from) / (until - from);
  return share * share * (3 - 2 * share);
}

}  // namespace

void Tracks::forEach(const TrackVisitor& visit) {
  for (Track* track : {&x, &y, &z, &pitch, &fov, &heading}) {
    if (!track->empty()) visit(*track, track == &heading ? Measure::Angle : Measure::Plain);
  }
  world.forEach(visit);
}

std::optional<double> Tracks::directionOf(const Gaze& gaze, double time) const {
  const Vec2 way{gaze.x.at(time) - x.at(time), gaze.y.at(time) - y.at(time)};
  return way == Vec2{} ? std::nullopt : std::optional(angleOf(way));
}

double Tracks::headingAt(double frameTime) const {
  const double time = trackTimeOf(frameTime);
  double angle = heading.at(time);
  const auto gaze = std::partition_point(gazes.begin(), gazes.end(),
                                         [&](const Gaze& one) { return one.until <= time; });
  if (gaze != gazes.end() && gaze->from <= time) angle = directionOf(*gaze, time).value_or(angle);

  auto glance = std::partition_point(glances.begin(), glances.end(),
                                     [&](const Glance& one) { return one.turnsUntil < frameTime; });
  for (; glance != glances.end() && glance->turnsFrom <= frameTime; ++glance) {
    const double share = frameTime <= glance->holdsUntil
                             ? gentleShare(frameTime, glance->turnsFrom, glance->holdsFrom)
                             : 1 - gentleShare(frameTime, glance->holdsUntil, glance->turnsUntil);
    angle = share == 1 ? glance->heading : interpolate(angle, glance->heading, share);
  }
  return angle;
}

}  // namespace gridcast::internal
