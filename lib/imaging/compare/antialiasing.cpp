#include "imaging/compare/antialiasing.hpp"

#include <algorithm>

namespace gridcast::internal {
namespace {

struct Spot {
  int x;
  int y;
};

/// Column by column, which decides between equally dark or light neighbours.
template <class Visit>
void forEachNeighbour(const Region& compared, Spot spot, Visit visit) {
  for (int x = spot.x - 1; x <= spot.x + 1; ++x) {
    for (int y = spot.y - 1; y <= spot.y + 1; ++y) {
      if (compared.contains(x, y) && (x != spot.x || y != spot.y)) visit(Spot{x, y});
    }
  }
}

/// More than two equal neighbours make a flat area. The picture's border counts as one.
bool isFlat(const Region& compared, Spot spot, int equalNeighbours) {
  int neighbours = 0;
  forEachNeighbour(compared, spot, [&](Spot /*other*/) { ++neighbours; });
  const bool isOnBorder = neighbours < 8;
  return equalNeighbours + (isOnBorder ? 1 : 0) > 2;
}

bool isInFlatArea(const Image& image, const Region& compared, Spot spot) {
  int equal = 0;
  forEachNeighbour(compared, spot, [&](Spot other) {
    if (image.colorAt(other.x, other.y) == image.colorAt(spot.x, spot.y)) ++equal;
  });
  return isFlat(compared, spot, equal);
}

/// Translucent pixels are seen over white.
double lumaDifference(Color from, Color to) {
  const auto channel = [&](int first, int second) {
    return ((second - 255) * to.a - (first - 255) * from.a) / 255.0;
  };
  return channel(from.r, to.r) * 0.29889531 + channel(from.g, to.g) * 0.58662247 +
         channel(from.b, to.b) * 0.11448223;
}

bool isOnSlopeIn(const Image& image, const Image& other, const Region& compared, Spot spot) {
  int equal = 0;
  double least = 0;
  double most = 0;
  Spot darkest = spot;
  Spot lightest = spot;
  forEachNeighbour(compared, spot, [&](Spot next) {
    const double rise =
        lumaDifference(image.colorAt(spot.x, spot.y), image.colorAt(next.x, next.y));
    if (rise == 0) ++equal;
    if (rise < least) darkest = next;
    if (rise > most) lightest = next;
    least = std::min(least, rise);
    most = std::max(most, rise);
  });
  if (isFlat(compared, spot, equal) || least == 0 || most == 0) return false;
  const auto isFlatInBoth = [&](Spot end) {
    return isInFlatArea(image, compared, end) && isInFlatArea(other, compared, end);
  };
  return isFlatInBoth(darkest) || isFlatInBoth(lightest);
}

}  // namespace

bool looksAntialiased(const Image& a, const Image& b, const Region& compared, int x, int y) {
  return isOnSlopeIn(a, b, compared, {x, y}) || isOnSlopeIn(b, a, compared, {x, y});
}

}  // namespace gridcast::internal
