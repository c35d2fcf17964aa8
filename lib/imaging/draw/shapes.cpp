#include "imaging/draw/shapes.hpp"

namespace gridcast::internal {

void drawLine(Bitmap& picture, Vec2 from, Vec2 to, double width, Color color) {
  if (from.y > to.y) std::swap(from, to);
  const Vec2 along = to - from;
  const double squaredLength = dot(along, along);
  const double reach = width / 2 + 0.5;
  const auto cover = [&](Vec2 centre, Color& pixel) {
    const double part = squaredLength == 0 ? 0 : dot(centre - from, along) / squaredLength;
    const double distance = length(centre - (from + along * std::clamp(part, 0.0, 1.0)));
    pixel =
        mix(pixel, color, static_cast<int>(kFullWeight * std::clamp(reach - distance, 0.0, 1.0)));
  };
  const auto xAt = [&](double y, double ifLevel) {
    return along.y == 0 ? ifLevel : from.x + along.x * std::clamp((y - from.y) / along.y, 0.0, 1.0);
  };
  // Row by row, so that a long slanted line costs its length and not its bounding box.
  const auto rowAt = [&](double y) {
    return static_cast<int>(std::clamp(y, 0.0, 1.0 * picture.height()));
  };
  for (int row = rowAt(from.y - reach), end = rowAt(to.y + reach + 1); row < end; ++row) {
    const double a = xAt(row + 0.5 - reach, from.x);
    const double b = xAt(row + 0.5 + reach, to.x);
    forEachPixel(picture, {std::min(a, b) - reach, 1.0 * row}, {std::max(a, b) + reach, row + 1.0},
                 cover);
  }
}

void paste(Bitmap& picture, const Bitmap& part, int x, int y) {
  for (int row = 0; row < part.height(); ++row) {
    std::copy_n(&part.at(0, row), part.width(), &picture.at(x, y + row));
  }
}

Bitmap cropped(const Bitmap& picture, Rect area) {
  return generateBitmap({area.width, area.height},
                        [&](int x, int y) { return picture.at(area.x + x, area.y + y); });
}

Bitmap flipped(const Bitmap& picture, Flip flip) {
  const auto [width, height] = picture.size();
  if (flip == Flip::Diagonal) {
    return generateBitmap({height, width}, [&](int x, int y) { return picture.at(y, x); });
  }
  return generateBitmap(picture.size(), [&](int x, int y) {
    return flip == Flip::Horizontal ? picture.at(picture.width() - 1 - x, y)
                                    : picture.at(x, picture.height() - 1 - y);
  });
}

void shiftRound(Bitmap& picture, int right, int down) {
  const auto [width, height] = picture.size();
  const auto wrapped = [](int shift, int size) -> std::ptrdiff_t {
    return (shift % size + size) % size;
  };
  std::vector<Color>& pixels = picture.values();
  std::rotate(pixels.begin(), pixels.end() - wrapped(down, height) * width, pixels.end());
  for (auto row = pixels.begin(); row != pixels.end(); row += width)
    std::rotate(row, row + width - wrapped(right, width), row + width);
}

}  // namespace gridcast::internal
