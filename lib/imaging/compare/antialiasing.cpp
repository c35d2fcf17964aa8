#include "imaging/compare/antialiasing.hpp"

#include <algorithm>

namespace gridcast::internal {
namespace {

/// Column by column, which decides between equally dark or light neighbours.
template <class Visit>
void forEachNeighbour(const Region& compared, Cell pixel, Visit visit) {
  for (int x = pixel.x - 1; x <= pixel.x + 1; ++x) {
    for (int y = pixel.y - 1; y <= pixel.y + 1; ++y) {
      if (compared.contains(x, y) && (x != pixel.x || y != pixel.y)) visit(Cell{x, y});
    }
  }
}

/// More than two equal neighbours make a flat area. The picture's border counts as one.
bool isFlat(const Region& compared, Cell pixel, int equalNeighbours) {
  int neighbours = 0;
  forEachNeighbour(compared, pixel, [&](Cell /*other*/) { ++neighbours; });
  const bool isOnBorder = neighbours < 8;
  return equalNeighbours + (isOnBorder ? 1 : 0) > 2;
}

bool isInFlatArea(const Image& image, const Region& compared, Cell pixel) {
  int equal = 0;
  forEachNeighbour(compared, pixel, [&](Cell other) {
    if (image.colorAt(other.x, other.y) == image.colorAt(pixel.x, pixel.y)) ++equal;
  });
  return isFlat(compared, pixel, equal);
}

/// Translucent pixels are seen over white.
double lumaDifference(Color from, Color to) {
  const auto channel = [&](int first, int second) {
    return ((second - 255) * to.a - (first - 255) * from.a) / 255.0;
  };
  return channel(from.r, to.r) * 0.29889531 + channel(from.g, to.g) * 0.58662247 +
         channel(from.b, to.b) * 0.11448223;
}

bool isOnSlopeIn(const Image& image, const Image& other, const Region& compared, Cell pixel) {
  int equal = 0;
  double least = 0;
  double most = 0;
  Cell darkest = pixel;
  Cell lightest = pixel;
  forEachNeighbour(compared, pixel, [&](Cell next) {
    const double rise =
        lumaDifference(image.colorAt(pixel.x, pixel.y), image.colorAt(next.x, next.y));
    if (rise == 0) ++equal;
    if (rise < least) darkest = next;
    if (rise > most) lightest = next;
    least = std::min(least, rise);
    most = std::max(most, rise);
  });
  if (isFlat(compared, pixel, equal) || least == 0 || most == 0) return false;
  const auto isFlatInBoth = [&](Cell end) {
    return isInFlatArea(image, compared, end) && isInFlatArea(other, compared, end);
  };
  return isFlatInBoth(darkest) || isFlatInBoth(lightest);
}

}  // namespace

bool looksAntialiased(const Image& a, const Image& b, const Region& compared, int x, int y) {
  return isOnSlopeIn(a, b, compared, {x, y}) || isOnSlopeIn(b, a, compared, {x, y});
}

}  // namespace gridcast::internal
