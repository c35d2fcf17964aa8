#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace gridcast::internal {

/// How often a level of the golden became a level of the picture, in any colour channel.
struct LevelChange {
  int from = 0;
  int to = 0;
  std::int64_t count = 1;
};

/// A rising function from levels to levels. It uses no libm, so every machine gives one answer.
struct ToneCurve {
  enum class Shape { FromSrgb, ToSrgb, Offset, Factor, Gamma, Affine };

  Shape shape = Shape::Offset;
  double gain = 1;
  double offset = 0;
  double gamma = 1;

  /// Clipped to the range of levels.
  [[nodiscard]] double at(double level) const;

  [[nodiscard]] bool isSrgb() const { return shape == Shape::FromSrgb || shape == Shape::ToSrgb; }
};

/// The best curve of each shape, by least squares. The likeliest comes first.
std::vector<ToneCurve> fitToneCurves(std::span<const LevelChange> changes);

}  // namespace gridcast::internal
