#include "engine/motion/track.hpp"

#include <algorithm>

#include "base/core/vec2.hpp"

namespace gridcast::internal {

double Track::durationOf(std::size_t segment) const {
  return keys_[segment + 1].time - keys_[segment].time;
}

double Track::speedOf(std::size_t segment) const {
  return (keys_[segment + 1].value - keys_[segment].value) / durationOf(segment);
}

double Track::slopeBetween(std::size_t earlier, std::size_t later) const {
  if (speedOf(earlier) * speedOf(later) <= 0) return 0;  // A pause or a turning point.
  // Fritsch and Butland's weighted harmonic mean is what rules out overshoot.
  const double before = 2 * durationOf(later) + durationOf(earlier);
  const double after = durationOf(later) + 2 * durationOf(earlier);
  return (before + after) / (before / speedOf(earlier) + after / speedOf(later));
}

void Track::smooth(double pathEnd) {
  if (keys_.size() < 2) return;
  const std::size_t last = keys_.size() - 1;
  slopes_.assign(keys_.size(), 0);
  slopes_.front() = speedOf(0);
  if (keys_.back().time >= pathEnd) slopes_.back() = speedOf(last - 1);
  for (std::size_t i = 1; i < last; ++i) slopes_[i] = slopeBetween(i - 1, i);
}

void Track::joinEnds() {
  if (slopes_.size() >= 2) slopes_.front() = slopes_.back() = slopeBetween(keys_.size() - 2, 0);
}

void Track::setSlope(double time, double slope) {
  if (slopes_.empty()) return;
  const std::size_t key = keyBefore(time);
  slopes_[key] = slope;
  keys_[key].mayOvershoot = true;
}

std::size_t Track::keyBefore(double time) const {
  const auto after = std::upper_bound(keys_.begin() + 1, keys_.end(), time,
                                      [](double t, const Key& key) { return t < key.time; });
  return static_cast<std::size_t>(after - keys_.begin()) - 1;
}

double Track::heldAt(double time) const { return keys_[keyBefore(time)].value; }

double Track::at(double time) const {
  const std::size_t i = keyBefore(time);
  if (i + 1 == keys_.size() || time <= keys_[i].time) return keys_[i].value;
  const Key& from = keys_[i];
  const Key& to = keys_[i + 1];
  const double duration = to.time - from.time;
  const double t = (time - from.time) / duration;
  double value = interpolate(from.value, to.value, t);
  if (!slopes_.empty()) {
    const double rise = to.value - from.value;
    value += t * (1 - t) *
             ((1 - t) * (slopes_[i] * duration - rise) - t * (slopes_[i + 1] * duration - rise));
  }
  if (from.mayOvershoot || to.mayOvershoot) return value;
  return std::clamp(value, std::min(from.value, to.value), std::max(from.value, to.value));
}

}  // namespace gridcast::internal
