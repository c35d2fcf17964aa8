#include "fit/cameras.hpp"

#include <cmath>
#include "fit/mimic.hpp"
#include "fit/numerics.hpp"

namespace gridcast::internal::fit {
namespace {

Estimate followSkyline(SkylineLoss& loss, Estimate estimate, Effort effort) {
  const double share = estimate.held.position ? 0 : 1;
  const auto lossAt = [&](const std::array<double, 4>& point) {
    aim(estimate.guess.conventions, point);
    return loss.measure(estimate.guess);
  };
  estimate.loss = lossAt(minimise<4>(
      {0, 0, 0, kMiddleFov},
      {kMostOffset * share, kMostOffset * share, kMostTurn * share, kFovSpread}, effort, lossAt));
  return estimate;
}

/// Every set of up to two faults that move the skyline.
std::vector<Faults> faultsOfGeometry() {
  std::vector<Faults> views{{}, {.mirrorsView = true}};
  for (const SwappedAxes axes :
       {SwappedAxes::Position, SwappedAxes::Pose, SwappedAxes::Map, SwappedAxes::MapAndPosition})
    views.push_back({.axes = axes});
  std::vector<Faults> all;
  for (Faults faults : views) {
    for (const FisheyeFix fix : {FisheyeFix::Once, FisheyeFix::Never, FisheyeFix::Twice}) {
      for (const WholeDistance whole :
           {WholeDistance::No, WholeDistance::AfterFix, WholeDistance::BeforeFix}) {
        faults.fix = fix;
        faults.wholeDistance = whole;
        if (faults.count() <= 2 && (fix != FisheyeFix::Never || whole != WholeDistance::BeforeFix))
          all.push_back(faults);
      }
    }
  }
  return all;
}

/// The best few, and the best with no fault.
std::vector<Estimate> shortlist(std::vector<Estimate> estimates, std::size_t best,
                                std::size_t faultless) {
  sortByRank(estimates);
  std::vector<Estimate> kept;
  for (const Estimate& estimate : estimates) {
    const bool isReserved = estimate.guess.faults.count() == 0 && faultless > 0;
    if (kept.size() < best || isReserved) kept.push_back(estimate);
    if (isReserved) --faultless;
  }
  return kept;
}

}  // namespace

double SkylineLoss::measure(Guess& guess) {
  const Mimic mimic(observed_, guess);
  if (!mimic.canSee()) return 1;
  for (std::size_t i = 0; i < columns_.size(); ++i) {
    const double depth = mimic.cast(columns_[i]).depth;
    sizes_[i] = depth > 0 ? observed_.world.wallHeight / depth : 0;
  }
  const double scale = bestScale();
  guess.conventions.wallScale = scale;
  double loss = 0;
  for (std::size_t i = 0; i < columns_.size(); ++i) {
    const double seen = skyline_.heightAt(columns_[i]);
    const double gap = (std::min(scale * sizes_[i], skyline_.tallest()) - seen) / 2;
    const double error = std::sqrt(gap * gap + 1) - 1;
    // The first term levels off within a few pixels. The second has a slope further out.
    loss += error / (error + 2) + error / (error + seen / 10 + 1);
  }
  return loss / static_cast<double>(2 * columns_.size());
}

bool SkylineLoss::knowsScale() const {
  const auto ends = [&](int x) { return skyline_.heightAt(x) < skyline_.tallest(); };
  return 8 * std::count_if(columns_.begin(), columns_.end(), ends) >= std::ssize(columns_);
}

double SkylineLoss::bestScale() const {
  std::vector<double> scales;
  for (std::size_t i = 0; i < columns_.size(); ++i) {
    const double seen = skyline_.heightAt(columns_[i]);
    if (sizes_[i] > 0 && seen > 0 && seen < skyline_.tallest()) scales.push_back(seen / sizes_[i]);
  }
  if (scales.empty()) return observed_.size().height;
  const auto middle = scales.begin() + std::ssize(scales) / 2;
  std::nth_element(scales.begin(), middle, scales.end());
  // Least squares over the columns that agree with the median.
  double product = 0;
  double square = 0;
  for (std::size_t i = 0; i < columns_.size(); ++i) {
    const double seen = skyline_.heightAt(columns_[i]);
    if (seen >= skyline_.tallest() || std::abs(*middle * sizes_[i] - seen) > 3 + seen / 50)
      continue;
    product += seen * sizes_[i];
    square += sizes_[i] * sizes_[i];
  }
  return product > 0 ? product / square : *middle;
}

std::vector<Estimate> findCameras(const Observation& observed, const Skyline& skyline,
                                  const Threads& threads) {
  std::vector<Estimate> estimates;
  for (const Faults& faults : faultsOfGeometry()) {
    for (const Projection projection : {Projection::Planar, Projection::Angular}) {
      Guess guess{observed.stated, faults};
      guess.conventions.projection = projection;
      guess.conventions.sampleAt = Lens{.projection = projection}.samplePoint();
      estimates.push_back({guess, {.position = true, .turn = true}});
      estimates.push_back({guess});
    }
  }
  threads.forEach(static_cast<int>(estimates.size()), [&](int i, int /*worker*/) {
    SkylineLoss loss(observed, skyline, 40);
    const Effort effort = estimates[i].held.position ? Effort{60, 50} : Effort{200, 400};
    estimates[i] = followSkyline(loss, estimates[i], effort);
  });
  estimates = shortlist(estimates, 20, 4);
  threads.forEach(static_cast<int>(estimates.size()), [&](int i, int /*worker*/) {
    SkylineLoss loss(observed, skyline, 128);
    Estimate& estimate = estimates[i];
    estimate.loss = loss.measure(estimate.guess);
    for (const std::uint64_t seed : {1, 2}) {
      const Estimate other = followSkyline(
          loss, estimate, estimate.held.position ? Effort{100, 80, seed} : Effort{150, 500, seed});
      if (other.loss < estimate.loss) estimate = other;
    }
  });
  sortByRank(estimates);
  return estimates;
}

}  // namespace gridcast::internal::fit
