#pragma once

#include "fit/drawing.hpp"
#include "fit/remainder.hpp"
#include "fit/view.hpp"

namespace gridcast::internal::fit {

/// A guess as a scene, and how that compares with the screenshot.
struct Trial {
  Guess guess;
  Document scene;
  Drawing right;
  std::vector<QuirkId> quirks;
  int tolerance = 0;
  Residual residual;
  Allowance allowed;
  bool isPlain = false;
  Remainder rest;
};

/// Tries guesses on one view with the real renderer, which has the last word.
class Trials {
 public:
  /// The first three must outlive it.
  Trials(const Request& request, const View& view, ImageCache& cache, Simd simd);
  Trials(const Trials&) = delete;
  Trials& operator=(const Trials&) = delete;

  [[nodiscard]] const Observation& observed() const { return observed_; }
  [[nodiscard]] Scorer& scorer() { return scorer_; }
  [[nodiscard]] const Scorer& scorer() const { return scorer_; }
  [[nodiscard]] const Warnings& warnings() const { return stated_.warnings; }

  /// With any quirks and widths of sprites that explain more.
  [[nodiscard]] Trial tryGuess(const Guess& guess) const;

  /// The misses of the scene as it was given.
  [[nodiscard]] std::int64_t missedBefore(int tolerance) const;

  /// The trial's scene, with limits under which the program passes once its faults and unexplained
  /// areas are gone. One wrong line is still too much, and so is half of the smallest fault or
  /// area.
  [[nodiscard]] Document withLimits(const Trial& trial,
                                    const std::vector<NamedFault>& faults) const;

 private:
  [[nodiscard]] Scene read(const Document& document) const;
  [[nodiscard]] Trial tryScene(const Guess& guess, Document scene) const;

  const Request& request_;
  const View& view_;
  ImageCache& cache_;
  Simd simd_;
  Document sized_;
  Scene stated_;
  Scene bare_;
  Observation observed_;
  std::int64_t pixels_;
  CompareLimits limits_;
  Scorer scorer_;
};

}  // namespace gridcast::internal::fit
