#include "engine/motion/eye_line.hpp"

#include <algorithm>
#include <numeric>
#include <vector>

namespace gridcast::internal {

namespace {

// Stored scenes depend on these.
constexpr int kSamplesInCell = 32;
constexpr std::size_t kSmoothingReach = kSamplesInCell / 2;

/// `combine` of the values within `reach` of each. The window narrows at the ends, so the end
/// values are kept.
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

/// Two moving averages in a row give a continuous slope. Each sums differences from its window's
/// middle value, so level ground stays exact.
std::vector<double> smoothed(const std::vector<double>& values, std::size_t reach) {
  const auto mean = [](std::span<const double> window) {
    const double middle = window[window.size() / 2];
    const auto addRise = [middle](double sum, double value) { return sum + (value - middle); };
    return middle + std::accumulate(window.begin(), window.end(), 0.0, addRise) /
                        static_cast<double>(window.size());
  };
  return overWindows(overWindows(values, reach, mean), reach / 2, mean);
}

}  // namespace

std::vector<RouteSample> samplesAlong(std::span<const TimedPoint> line, Vec2 cellSize) {
  std::vector<RouteSample> samples;
  double next = 0;  // In cells, from the start of the leg.
  for (std::size_t i = 1; i < line.size(); ++i) {
    const TimedPoint& from = line[i - 1];
    const TimedPoint& to = line[i];
    const double cells = length((to.position - from.position) / cellSize);
    for (; next < cells; next += 1.0 / kSamplesInCell)
      samples.push_back({{interpolate(from.position, to.position, next / cells) / cellSize},
                         interpolate(from.time, to.time, next / cells)});
    next -= cells;
  }
  samples.push_back({{line.back().position / cellSize}, line.back().time});
  return samples;
}

Track eyeLine(const RouteBody& body, std::span<const RouteSample> samples) {
  std::vector<double> eyes;
  for (const RouteSample& sample : samples) eyes.push_back(sample.place.ground + body.eyeHeight());
  eyes = smoothed(eyes, kSmoothingReach);

  // How far each eye is too high. A moving maximum keeps the smoothing from lowering a peak.
  std::vector<double> excess;
  for (std::size_t i = 0; i < eyes.size(); ++i) {
    const auto [point, ground] = samples[i].place;
    excess.push_back(std::max(0.0, eyes[i] + body.headroom() - body.ceilingOver(point, ground)));
  }
  const auto most = [](std::span<const double> window) {
    return *std::max_element(window.begin(), window.end());
  };
  const std::vector<double> dips =
      smoothed(overWindows(excess, kSmoothingReach, most), kSmoothingReach / 2);

  Track track;
  for (std::size_t i = 0; i < eyes.size(); ++i) {
    const double lowest = samples[i].place.ground + std::min(body.headroom(), body.eyeHeight());
    track.add(samples[i].time, std::max(eyes[i] - std::max(dips[i], excess[i]), lowest));
  }
  return track;
}

}  // namespace gridcast::internal
