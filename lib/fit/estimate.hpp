#pragma once

#include <array>
#include "fit/observation.hpp"

namespace gridcast::internal::fit {

// The bounds of the search.
constexpr double kMostOffset = 0.5;
constexpr double kMostTurn = 5;
constexpr double kLeastFov = 20;
constexpr double kMostFov = 150;

// Where a search that knows nothing of the field of view begins.
constexpr double kMiddleFov = 80;
constexpr double kFovSpread = 45;

/// The numbers of a guess that a search leaves as they are.
struct Held {
  bool position = false;
  bool turn = false;
  bool fov = false;
  bool scale = false;
};

/// A guess with the state of its search.
struct Estimate {
  Guess guess;
  Held held;
  double loss = 0;  ///< From 0 for a perfect match to about 1.

  /// The loss with a penalty for each fault and free number, since those let any guess fit better.
  [[nodiscard]] double rank() const {
    return (loss + 0.004) *
           (1 + 0.15 * guess.faults.count() + (held.position ? 0 : 0.1) + (held.fov ? 0 : 0.03));
  }
};

inline void sortByRank(std::vector<Estimate>& estimates) {
  std::stable_sort(estimates.begin(), estimates.end(),
                   [](const Estimate& a, const Estimate& b) { return a.rank() < b.rank(); });
}

/// The offset, the turn and the field of view, as a search moves them.
template <std::size_t N>
void aim(Conventions& conventions, const std::array<double, N>& point) {
  conventions.offset = {std::clamp(point[0], -kMostOffset, kMostOffset),
                        std::clamp(point[1], -kMostOffset, kMostOffset)};
  conventions.turn = std::clamp(point[2], -kMostTurn, kMostTurn);
  conventions.fov = std::clamp(point[3], kLeastFov, kMostFov);
}

}  // namespace gridcast::internal::fit
