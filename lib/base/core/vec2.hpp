#pragma once

#include <algorithm>
#include <cmath>
#include <limits>

namespace gridcast::internal {

constexpr double kInfinity = std::numeric_limits<double>::infinity();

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

constexpr double cross(Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; }

/// A rectangle along the axes.
struct Box {
  Vec2 least;
  Vec2 most;

  constexpr void include(Vec2 point) {
    least = {std::min(least.x, point.x), std::min(least.y, point.y)};
    most = {std::max(most.x, point.x), std::max(most.y, point.y)};
  }
};

/// A point or direction in the world: z runs up.
struct Vec3 {
  Vec2 map;
  double z = 0;
};

constexpr Vec3 operator+(Vec3 a, Vec3 b) { return {a.map + b.map, a.z + b.z}; }
constexpr Vec3 operator-(Vec3 a, Vec3 b) { return {a.map - b.map, a.z - b.z}; }
constexpr Vec3 operator*(Vec3 a, double s) { return {a.map * s, a.z * s}; }
constexpr Vec3 operator/(Vec3 a, double s) { return {a.map / s, a.z / s}; }
constexpr double dot(Vec3 a, Vec3 b) { return dot(a.map, b.map) + a.z * b.z; }
constexpr Vec3 cross(Vec3 a, Vec3 b) {
  return {{a.map.y * b.z - a.z * b.map.y, a.z * b.map.x - a.map.x * b.z}, cross(a.map, b.map)};
}

template <class T>
constexpr T interpolate(T from, T to, double fraction) {
  return from + (to - from) * fraction;
}

}  // namespace gridcast::internal
