#pragma once

#include <algorithm>
#include <cmath>

#include "base/core/names.hpp"
#include "base/core/raster.hpp"
#include "base/core/vec2.hpp"

// Anti-aliased shapes. Coordinates are in pixels, and may lie far outside the picture.
namespace gridcast::internal {

/// Calls `visit(centre, pixel)` for each pixel whose centre lies in the box.
template <class Visit>
void forEachPixel(Bitmap& picture, Vec2 first, Vec2 last, Visit visit) {
  const auto index = [](double edge, int size) {
    return static_cast<int>(std::clamp(std::ceil(edge - 0.5), 0.0, 1.0 * size));
  };
  const int left = index(first.x, picture.width());
  const int right = index(last.x, picture.width());
  const int bottom = index(last.y, picture.height());
  for (int y = index(first.y, picture.height()); y < bottom; ++y) {
    for (int x = left; x < right; ++x) visit(Vec2{x + 0.5, y + 0.5}, picture.at(x, y));
  }
}

void drawLine(Bitmap& picture, Vec2 from, Vec2 to, double width, Color color);

inline void drawDisc(Bitmap& picture, Vec2 centre, double radius, Color color) {
  drawLine(picture, centre, centre, 2 * radius, color);
}

/// Copies `part` with its top left corner at (x, y). It must fit.
void paste(Bitmap& picture, const Bitmap& part, int x, int y);

/// `area` must lie within the picture.
Bitmap cropped(const Bitmap& picture, Rect area);

enum class Flip { Horizontal, Vertical, Diagonal };
constexpr Names<3> namesOf(Flip /*tag*/) { return {"horizontal", "vertical", "diagonal"}; }

Bitmap flipped(const Bitmap& picture, Flip flip);

/// Moves all pixels to the right and down. Those that leave on one side come in on the other.
void shiftRound(Bitmap& picture, int right, int down);

}  // namespace gridcast::internal
