#pragma once

#include "fit/observation.hpp"
#include "imaging/compare/compare.hpp"

namespace gridcast::internal::fit {

/// A picture, and the pixels in which it differs from the screenshot.
struct Residual {
  Bitmap drawn;
  Raster<std::uint8_t> misses;
  std::int64_t missed = 0;
};

/// Compares whole pictures with the screenshot.
class Scorer {
 public:
  Scorer(const Observation& observed, CompareLimits limits, Simd simd)
      : observed_(observed),
        screenshot_(toImage(observed.screenshot)),
        limits_(std::move(limits)),
        simd_(simd) {}

  [[nodiscard]] int tolerance() const { return limits_.tolerance.value_or(0); }

  /// A difference of fewer pixels may be chance.
  [[nodiscard]] std::int64_t fewestThatCount() const;

  /// What is transparent in the picture is taken to be right. `limits` replace the usual ones.
  [[nodiscard]] Residual score(Bitmap drawn, const CompareLimits& limits = {}) const;
  [[nodiscard]] Residual score(const Guess& guess) const;

  /// Whether, where the two differ, the first is right and the second wrong by too many pixels for
  /// chance.
  [[nodiscard]] bool isClearlyBetter(const Residual& better, const Residual& worse) const;
  [[nodiscard]] bool isAboutAsGood(const Residual& residual, const Residual& best) const {
    return residual.missed <= best.missed + best.missed / 200 + fewestThatCount();
  }
  [[nodiscard]] bool lookAlike(const Bitmap& a, const Bitmap& b) const;

  /// Whether a guess draws so little, as in a black picture, that it could hardly have been wrong.
  [[nodiscard]] bool isTooPlain(const Guess& guess) const;

  /// Whether much of a picture would miss if it were a few pixels out of place, either way.
  [[nodiscard]] bool hasFineDetail(const Bitmap& picture) const;

  /// The misses that show a texel next to the guess's, as less precise arithmetic would.
  [[nodiscard]] Raster<std::uint8_t> findNearMisses(const Residual& residual,
                                                    const Guess& guess) const;

  /// From now on, every picture is taken to be right in these pixels, and in no others.
  void excuse(std::vector<Cell> pixels) { excused_ = std::move(pixels); }

 private:
  [[nodiscard]] bool differ(Color a, Color b) const;

  const Observation& observed_;
  Image screenshot_;
  CompareLimits limits_;
  Simd simd_;
  std::vector<Cell> excused_;
};

}  // namespace gridcast::internal::fit
