#include "motion/track.hpp"

#include <algorithm>

#include "core/vec2.hpp"

namespace gridcast::internal {

void Track::smooth(double pathEnd) {
  if (keys_.size() < 2) return;
  const auto duration = [&](std::size_t i) { return keys_[i + 1].time - keys_[i].time; };
  const auto speed = [&](std::size_t i) {
    return (keys_[i + 1].value - keys_[i].value) / duration(i);
  };
  const std::size_t last = keys_.size() - 1;
  slopes_.assign(keys_.size(), 0);
  slopes_.front() = speed(0);
  if (keys_.back().time >= pathEnd) slopes_.back() = speed(last - 1);
  for (std::size_t i = 1; i < last; ++i) {
    if (speed(i - 1) * speed(i) <= 0) continue;  // A pause or a turning point.
    // Fritsch and Butland's weighted harmonic mean is what rules out overshoot.
    const double before = 2 * duration(i) + duration(i - 1);
    const double after = duration(i) + 2 * duration(i - 1);
    slopes_[i] = (before + after) / (before / speed(i - 1) + after / speed(i));
  }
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
  return std::clamp(value, std::min(from.value, to.value), std::max(from.value, to.value));
}

}  // namespace gridcast::internal
