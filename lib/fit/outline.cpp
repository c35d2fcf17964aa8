#include "fit/outline.hpp"

#include <cmath>
#include "fit/cameras.hpp"
#include "fit/mimic.hpp"

namespace gridcast::internal::fit {
namespace {

constexpr int kColumns = 200;

/// Of two losses of a skyline. Rounding in another way may change one by less.
bool isClearlyLess(double loss, double other) { return 1.5 * loss + 0.01 < other; }

/// Whether a guess's walls end within two pixels of the skyline in nine of ten columns.
bool followsSkyline(const Observation& observed, const Skyline& skyline, const Guess& guess) {
  const Mimic mimic(observed, guess);
  if (!mimic.canSee()) return false;
  int near = 0;
  int outlined = 0;
  for (const int x : spreadColumns(observed.size().width, kColumns)) {
    const Rows drawn = mimic.slice(x).rows;
    const Rows seen = skyline.rowsAt(x);
    if (std::min(seen.count(), drawn.count()) >= observed.size().height) continue;
    ++outlined;
    if (std::abs(drawn.top - seen.top) <= 2 && std::abs(drawn.bottom - seen.bottom) <= 2) ++near;
  }
  return 10 * near >= 9 * outlined;
}

/// Any level has a camera for a skyline that is flat, or that is hardly in the picture.
bool saysEnough(const Observation& observed, const Skyline& skyline) {
  constexpr double kLeastRise = 8;
  std::vector<double> heights;
  for (int x = 0; x < observed.size().width; ++x) {
    if (skyline.heightAt(x) < skyline.tallest()) heights.push_back(skyline.heightAt(x));
  }
  if (4 * std::ssize(heights) < observed.size().width) return false;
  std::sort(heights.begin(), heights.end());
  const std::size_t tenth = heights.size() / 10;
  return heights[heights.size() - 1 - tenth] - heights[tenth] >= kLeastRise;
}

/// The whole degrees around all fields of view that fit from the scene's pose, with either
/// projection.
std::optional<FovRange> rangeOfFovs(const Observation& observed, const Skyline& skyline,
                                    Guess guess) {
  constexpr double kStep = 0.5;
  constexpr int kWidest = 12;
  SkylineLoss loss(observed, skyline, kColumns);
  std::vector<std::pair<double, double>> lossesAndFovs;
  for (int step = 0; kLeastFov + step * kStep <= kMostFov; ++step) {
    for (const Projection projection : {Projection::Planar, Projection::Angular}) {
      guess.conventions.fov = kLeastFov + step * kStep;
      guess.conventions.projection = projection;
      lossesAndFovs.emplace_back(loss.measure(guess), guess.conventions.fov);
    }
  }
  const double best = std::ranges::min(lossesAndFovs).first;
  FovRange range{static_cast<int>(kMostFov), static_cast<int>(kLeastFov)};
  for (const auto& [misfit, fov] : lossesAndFovs) {
    if (isClearlyLess(best, misfit)) continue;
    range = {std::min(range.least, static_cast<int>(std::floor(fov - kStep))),
             std::max(range.most, static_cast<int>(std::ceil(fov + kStep)))};
  }
  return range.most - range.least <= kWidest ? std::optional(range) : std::nullopt;
}

std::optional<OutlineFit> outlineAlong(const Observation& observed, const Skyline& skyline,
                                       const std::vector<Estimate>& cameras) {
  if (!saysEnough(observed, skyline)) return std::nullopt;
  const Estimate* taken = nullptr;
  for (const Estimate& camera : cameras) {
    const bool isPreferred = taken == nullptr || (camera.held.position && !taken->held.position);
    if (isPreferred && camera.guess.faults.count() == 0 &&
        followsSkyline(observed, skyline, camera.guess))
      taken = &camera;
  }
  if (taken == nullptr) return std::nullopt;
  const auto isClearlyBetter = [&](const Estimate& other) {
    return isClearlyLess(other.loss, taken->loss);
  };
  const auto hasFaultAndIsBetter = [&](const Estimate& other) {
    return other.guess.faults.count() > 0 && isClearlyBetter(other);
  };
  if (std::ranges::any_of(cameras, hasFaultAndIsBetter)) return std::nullopt;
  // From another place, another field of view draws much the same outline.
  if (!taken->held.position || std::ranges::any_of(cameras, isClearlyBetter))
    return OutlineFit{skyline, taken->guess};
  return OutlineFit{skyline, taken->guess, rangeOfFovs(observed, skyline, taken->guess)};
}

}  // namespace

bool agreesWith(const OutlineFit& outline, const Guess& guess, const Observation& observed) {
  const double fov = guess.conventions.fov;
  if (outline.fov && (fov < outline.fov->least || fov > outline.fov->most)) return false;
  return !guess.faults.movesWalls() && followsSkyline(observed, outline.skyline, guess);
}

std::optional<OutlineFit> fitOutline(const Observation& observed, const Skyline& skyline,
                                     const std::vector<Estimate>& cameras, const Threads& threads) {
  if (std::optional<OutlineFit> outline = outlineAlong(observed, skyline, cameras)) return outline;
  // If the scene has the wrong textures, they have misled the skyline.
  const Skyline other(observed, SkylineBy::PlainLevels);
  if (!saysEnough(observed, other)) return std::nullopt;
  return outlineAlong(observed, other, findCameras(observed, other, threads));
}

}  // namespace gridcast::internal::fit
