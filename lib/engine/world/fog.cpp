#include "engine/world/fog.hpp"

#include <numbers>

namespace gridcast::internal {

double Fog::curved(double x) const {
  constexpr double kAllHidden = 1e4;
  x = std::min(x, kAllHidden);
  if (curve == FogCurve::Inverse) return x / (1 + x);
  if (curve == FogCurve::InverseSquare) return x * x / (1 + x * x);
  // (1 - y / n)^n stands in for libm's exp(-y), which is not the same everywhere.
  constexpr int kSquarings = 16;
  double left = 1 - x * std::numbers::ln2 / (1 << kSquarings);
  for (int i = 0; i < kSquarings; ++i) left *= left;
  return 1 - left;
}

}  // namespace gridcast::internal
