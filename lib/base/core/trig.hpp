#pragma once

#include <numbers>

#include "base/core/vec2.hpp"

// Trigonometry in degrees, from + - * / alone. libm's results vary with its version and even with
// the CPU, so nothing on the way to a pixel may call it.
namespace gridcast::internal {

constexpr double kRadiansPerDegree = std::numbers::pi / 180;

/// The same angle in [0, 360).
double wrapDegrees(double degrees);

/// The shorter turn between two headings, in (-180, 180]: clockwise on a tie.
double shorterTurn(double from, double to);

/// `heading`, with as many whole turns as bring it nearest to `before`. Adding whole turns is
/// exact, whereas adding the difference to `before` would round.
inline double unwound(double heading, double before) {
  return heading + 360 * std::round((before + shorterTurn(before, heading) - heading) / 360);
}

/// (cos, sin). Exact on the axes, and both parts are equal in size on the diagonals.
Vec2 unitVector(double degrees);

double tanDegrees(double degrees);

/// The angle of a direction, in (-180, 180]; 0 for the null vector.
double angleOf(Vec2 direction);

}  // namespace gridcast::internal
