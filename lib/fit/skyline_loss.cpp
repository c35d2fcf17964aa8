#include "fit/skyline_loss.hpp"

#include <algorithm>
#include <cmath>
#include "fit/mimic.hpp"

namespace gridcast::internal::fit {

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

double SkylineLoss::bestScale() {
  scales_.clear();
  for (std::size_t i = 0; i < columns_.size(); ++i) {
    const double seen = skyline_.heightAt(columns_[i]);
    if (sizes_[i] > 0 && seen > 0 && seen < skyline_.tallest()) scales_.push_back(seen / sizes_[i]);
  }
  if (scales_.empty()) return observed_.size().height;
  const auto middle = scales_.begin() + std::ssize(scales_) / 2;
  std::nth_element(scales_.begin(), middle, scales_.end());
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

}  // namespace gridcast::internal::fit
