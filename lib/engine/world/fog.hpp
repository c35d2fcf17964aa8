#pragma once

#include <algorithm>
#include "base/core/color.hpp"
#include "base/core/names.hpp"

namespace gridcast::internal {

enum class FogCurve { Linear, Inverse, InverseSquare, Exponential };
constexpr Names<4> namesOf(FogCurve /*tag*/) {
  return {"linear", "inverse", "inverse_square", "exponential"};
}

struct Fog {
  Color color;
  double start = 0;
  double end = 1;       ///< Where a linear fog hides all, and any other half.
  double skyShare = 0;  ///< How far up the sky it reaches.
  FogCurve curve = FogCurve::Linear;
  double most = 1;
  bool coversLevels = true;

  /// From 0 to 1.
  [[nodiscard]] double shareAt(double depth) const {
    const double x = std::max((depth - start) / (end - start), 0.0);
    return std::min(curve == FogCurve::Linear ? x : curved(x), most);
  }

 private:
  [[nodiscard]] double curved(double x) const;
};

}  // namespace gridcast::internal
