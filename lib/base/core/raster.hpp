#pragma once

#include <algorithm>
#include <array>
#include <compare>
#include <cstddef>
#include <vector>

#include "base/core/color.hpp"
#include "base/core/vec2.hpp"

namespace gridcast::internal {

/// A column and a row of the map, or of any other grid.
struct Cell {
  int x = 0;
  int y = 0;

  friend constexpr auto operator<=>(const Cell&, const Cell&) = default;
};

constexpr Cell operator+(Cell a, Cell b) { return {a.x + b.x, a.y + b.y}; }
constexpr Vec2 toVec2(Cell cell) { return {1.0 * cell.x, 1.0 * cell.y}; }
constexpr Vec2 centreOf(Cell cell) { return {cell.x + 0.5, cell.y + 0.5}; }

/// For a point that is measured in cells, and within the range of an int.
inline Cell cellHolding(Vec2 point) {
  return {static_cast<int>(std::floor(point.x)), static_cast<int>(std::floor(point.y))};
}

/// East, south, west and north. Stored mazes and walks depend on the order.
inline constexpr std::array<Cell, 4> kNeighbourSteps{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};

struct Size {
  int width = 0;
  int height = 0;

  [[nodiscard]] constexpr std::size_t area() const {
    return static_cast<std::size_t>(width) * static_cast<std::size_t>(height);
  }
  [[nodiscard]] constexpr bool contains(int x, int y) const {
    return x >= 0 && x < width && y >= 0 && y < height;
  }
  friend constexpr bool operator==(const Size&, const Size&) = default;
};

struct Rect {
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;

  friend constexpr bool operator==(const Rect&, const Rect&) = default;
};

/// Its width or height is not positive if the two share nothing.
constexpr Rect intersect(Rect a, Rect b) {
  const int x = std::max(a.x, b.x);
  const int y = std::max(a.y, b.y);
  return {x, y, std::min(a.x + a.width, b.x + b.width) - x,
          std::min(a.y + a.height, b.y + b.height) - y};
}

/// The least rectangle that holds both.
constexpr Rect enclosing(Rect a, Rect b) {
  const int x = std::min(a.x, b.x);
  const int y = std::min(a.y, b.y);
  return {x, y, std::max(a.x + a.width, b.x + b.width) - x,
          std::max(a.y + a.height, b.y + b.height) - y};
}

/// The rows from `top` up to, but not including, `bottom`.
struct Rows {
  int top = 0;
  int bottom = 0;

  [[nodiscard]] constexpr bool empty() const { return top >= bottom; }
  [[nodiscard]] constexpr int count() const { return bottom - top; }
};

constexpr Rows intersect(Rows a, Rows b) {
  return {a.top > b.top ? a.top : b.top, a.bottom < b.bottom ? a.bottom : b.bottom};
}

/// A rectangle of values, row after row.
template <class T>
class Raster {
 public:
  Raster() = default;
  explicit Raster(Size size, T fill = {}) : size_(size), values_(size.area(), fill) {}

  [[nodiscard]] Size size() const { return size_; }
  [[nodiscard]] int width() const { return size_.width; }
  [[nodiscard]] int height() const { return size_.height; }
  [[nodiscard]] T& at(int x, int y) { return values_[Size{size_.width, y}.area() + x]; }
  [[nodiscard]] const T& at(int x, int y) const { return values_[Size{size_.width, y}.area() + x]; }
  [[nodiscard]] std::vector<T>& values() { return values_; }
  [[nodiscard]] const std::vector<T>& values() const { return values_; }

 private:
  Size size_;
  std::vector<T> values_;
};

/// A picture to draw on or to sample.
using Bitmap = Raster<Color>;

/// The bitmap whose pixel (x, y) is `colorAt(x, y)`.
template <class ColorAt>
Bitmap generateBitmap(Size size, ColorAt colorAt) {
  Bitmap bitmap(size);
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) bitmap.at(x, y) = colorAt(x, y);
  }
  return bitmap;
}

}  // namespace gridcast::internal
