#pragma once

#include <compare>
#include <cstddef>
#include <vector>

#include "base/core/color.hpp"

namespace gridcast::internal {

/// A column and a row of the map.
struct Cell {
  int x = 0;
  int y = 0;

  friend constexpr auto operator<=>(const Cell&, const Cell&) = default;
};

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
