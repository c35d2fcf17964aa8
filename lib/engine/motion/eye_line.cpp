#include "engine/motion/eye_line.hpp"

#include <algorithm>
#include <numeric>
#include <vector>

namespace gridcast::internal {

namespace {

/// Stored scenes depend on it.
constexpr std::size_t kGlide = kFootfallsInCell / 2;

/// `combine` of the values within `reach` of each. The window narrows at the ends, which so stay.
template <class Combine>
std::vector<double> overWindows(const std::vector<double>& values, std::size_t reach,
                                Combine combine) {
  std::vector<double> results;
  for (std::size_t i = 0; i < values.size(); ++i) {
    const std::size_t half = std::min({reach, i, values.size() - 1 - i});
    results.push_back(combine(std::span(values).subspan(i - half, 2 * half + 1)));
  }
  return results;
}

/// Two means in a row leave no jump in speed. Each is taken from the middle, so level ground stays
/// exact.
std::vector<double> glided(const std::vector<double>& values, std::size_t reach) {
  const auto mean = [](std::span<const double> window) {
    const double middle = window[window.size() / 2];
    const auto addRise = [middle](double sum, double value) { return sum + (value - middle); };
    return middle + std::accumulate(window.begin(), window.end(), 0.0, addRise) /
                        static_cast<double>(window.size());
  };
  return overWindows(overWindows(values, reach, mean), reach / 2, mean);
}

}  // namespace

Track eyeLine(const Walker& walker, std::span<const Footfall> footfalls) {
  std::vector<double> eyes;
  for (const Footfall& footfall : footfalls)
    eyes.push_back(footfall.foothold.ground + walker.eyeHeight());
  eyes = glided(eyes, kGlide);

  // How far each eye is too high. Spreading that before it is smoothed keeps all of it.
  std::vector<double> excess;
  for (std::size_t i = 0; i < eyes.size(); ++i) {
    const auto [point, ground] = footfalls[i].foothold;
    excess.push_back(std::max(0.0, eyes[i] + walker.brow() - walker.ceilingOver(point, ground)));
  }
  const auto most = [](std::span<const double> window) {
    return *std::max_element(window.begin(), window.end());
  };
  const std::vector<double> stoops = glided(overWindows(excess, kGlide, most), kGlide / 2);

  Track track;
  for (std::size_t i = 0; i < eyes.size(); ++i) {
    const double lowest =
        footfalls[i].foothold.ground + std::min(walker.brow(), walker.eyeHeight());
    track.add(footfalls[i].time, std::max(eyes[i] - std::max(stoops[i], excess[i]), lowest));
  }
  return track;
}

}  // namespace gridcast::internal
