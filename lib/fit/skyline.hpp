#pragma once

#include <vector>
#include "fit/observation.hpp"

namespace gridcast::internal::fit {

/// How walls are told from the rest: by the scene's textures, or as all that is not a floor or a
/// ceiling of one colour.
enum class SkylineBy { Textures, PlainLevels };

/// Where the walls end in a screenshot, as far as their colours tell.
class Skyline {
 public:
  explicit Skyline(const Observation& observed, SkylineBy by = SkylineBy::Textures);

  /// The pixels that a wall of the usual height covers in a column, up to `tallest()`.
  [[nodiscard]] double heightAt(int x) const { return heights_[x]; }

  /// At this height a wall fills the column.
  [[nodiscard]] double tallest() const { return tallest_; }
  [[nodiscard]] Rows rowsAt(int x) const { return rowsOf(heights_[x]); }

 private:
  [[nodiscard]] Rows rowsOf(double height) const;

  int rows_;
  double horizon_;
  double shareAbove_;  ///< Of a wall, above the eye.
  double tallest_;
  std::vector<double> heights_;
};

}  // namespace gridcast::internal::fit
