#pragma once

#include <cmath>

namespace gridcast::internal {

/// A point or direction on the map: x runs east and y south.
struct Vec2 {
  double x = 0;
  double y = 0;

  friend constexpr bool operator==(const Vec2&, const Vec2&) = default;
};

constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
constexpr Vec2 operator*(Vec2 a, double s) { return {a.x * s, a.y * s}; }
constexpr Vec2 operator/(Vec2 a, double s) { return {a.x / s, a.y / s}; }
constexpr Vec2 operator*(Vec2 a, Vec2 b) { return {a.x * b.x, a.y * b.y}; }
constexpr Vec2 operator/(Vec2 a, Vec2 b) { return {a.x / b.x, a.y / b.y}; }
constexpr double dot(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }

/// A quarter turn clockwise on the map.
constexpr Vec2 rightOf(Vec2 a) { return {-a.y, a.x}; }

// Unlike std::hypot, sqrt is correctly rounded everywhere.
inline double length(Vec2 a) { return std::sqrt(dot(a, a)); }
inline Vec2 normalized(Vec2 a) { return a / length(a); }

template <class T>
constexpr T interpolate(T from, T to, double fraction) {
  return from + (to - from) * fraction;
}

}  // namespace gridcast::internal
