#pragma once

#include <vector>

#include "base/core/names.hpp"

namespace gridcast::internal {

enum class Interpolation { Linear, Smooth };
constexpr Names<2> namesOf(Interpolation /*tag*/) { return {"linear", "smooth"}; }

/// One number over time. It holds its first value before the first key and its last after the last.
class Track {
 public:
  /// Times must not decrease. A key at the same time as the last replaces it.
  void add(double time, double value) {
    if (!keys_.empty() && keys_.back().time == time) keys_.pop_back();
    keys_.push_back({time, value});
  }

  /// For a track whose keys all come with their speeds.
  void add(double time, double value, double slope) {
    add(time, value);
    slopes_.resize(keys_.size());
    slopes_.back() = slope;
  }

  /// Joins the keys by a monotone cubic spline: continuous in speed, and never beyond the two keys
  /// on either side. A track that stops before `pathEnd` comes to rest.
  void smooth(double pathEnd);

  /// After `smooth`: the speed at the last key is that at the first, as if they were one.
  void joinEnds();

  /// After `smooth`: the speed at the key of this time. To have it, the track may overshoot there.
  void setSlope(double time, double slope);

  void forgetAllButLast() { keys_.erase(keys_.begin(), keys_.end() - (empty() ? 0 : 1)); }

  [[nodiscard]] double firstValue() const { return keys_.front().value; }
  [[nodiscard]] double lastValue() const { return keys_.back().value; }
  [[nodiscard]] double lastTime() const { return keys_.back().time; }

  /// Passes `visit` the times of each two neighbouring keys whose values differ.
  template <class Visit>
  void forEachChange(Visit visit) const {
    for (std::size_t i = 1; i < keys_.size(); ++i) {
      if (keys_[i].value != keys_[i - 1].value) visit(keys_[i - 1].time, keys_[i].time);
    }
  }

  [[nodiscard]] bool empty() const { return keys_.empty(); }
  [[nodiscard]] double at(double time) const;

  /// The value of the latest key, with no interpolation.
  [[nodiscard]] double heldAt(double time) const;

 private:
  struct Key {
    double time;
    double value;
    bool mayOvershoot = false;
  };
  [[nodiscard]] std::size_t keyBefore(double time) const;

  // Segment i runs from key i to the next.
  [[nodiscard]] double durationOf(std::size_t segment) const;
  [[nodiscard]] double speedOf(std::size_t segment) const;
  [[nodiscard]] double slopeBetween(std::size_t earlier, std::size_t later) const;

  std::vector<Key> keys_;
  std::vector<double> slopes_;  ///< One a key if smooth.
};

}  // namespace gridcast::internal
