#pragma once

#include <vector>
#include "fit/mimic.hpp"
#include "fit/skyline.hpp"

namespace gridcast::internal::fit {

/// Some pixels of the screenshot, mostly on its walls and their edges, by which to score a guess
/// quickly.
class Samples {
 public:
  Samples(const Observation& observed, const Skyline& skyline, int columns);

  [[nodiscard]] const Observation& observed() const { return observed_; }

  /// From 0 for a perfect match to 1. A pixel that is far off counts little more than one that is
  /// somewhat off.
  [[nodiscard]] double loss(const Guess& guess) const { return losses(guess).sum(); }

  /// Each facet's part of that.
  [[nodiscard]] ByFacet<double> losses(const Guess& guess) const;

  /// Calls `visit(slice, texel, seen)` for each sample, and `endColumn(slice)` after each column's.
  template <class Visit, class EndColumn = void (*)(const Mimic::Slice&)>
  void forEach(
      const Mimic& mimic, Visit visit, EndColumn endColumn = [](const Mimic::Slice&) {}) const {
    if (!mimic.canSee()) return;
    for (const SampledColumn& column : columns_) {
      const Mimic::Slice slice = mimic.slice(column.x);
      for (const auto& [y, seen] : column.pixels) visit(slice, mimic.texelAt(slice, y), seen);
      endColumn(slice);
    }
  }

 private:
  struct SampledColumn {
    int x;
    std::vector<std::pair<int, Color>> pixels;
  };

  const Observation& observed_;
  std::vector<SampledColumn> columns_;
  int count_ = 0;
};

inline double brightnessOf(Color color) { return (color.r + color.g + color.b) / 3.0; }

/// The largest difference of a channel.
inline int gapBetween(Color a, Color b) {
  return std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b)});
}

}  // namespace gridcast::internal::fit
