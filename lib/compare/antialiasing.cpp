#include "compare/antialiasing.hpp"

#include <algorithm>

namespace gridcast::internal {
namespace {

struct Spot {
  int x;
  int y;
};

/// Column by column, which decides between equally dark or light neighbours.
template <class Visit>
void forEachNeighbour(Size size, Spot spot, Visit visit) {
  for (int x = spot.x - 1; x <= spot.x + 1; ++x) {
    for (int y = spot.y - 1; y <= spot.y + 1; ++y) {
      if (size.contains(x, y) && (x != spot.x || y != spot.y)) visit(Spot{x, y});
    }
  }
}

/// More than two equal neighbours make a flat area. The picture's border counts as one.
bool isFlat(Size size, Spot spot, int equalNeighbours) {
  const bool isOnBorder =
      spot.x == 0 || spot.y == 0 || spot.x == size.width - 1 || spot.y == size.height - 1;
  return equalNeighbours + (isOnBorder ? 1 : 0) > 2;
}

bool isInFlatArea(const Image& image, Spot spot) {
  int equal = 0;
  forEachNeighbour(image.size(), spot, [&](Spot other) {
    if (image.colorAt(other.x, other.y) == image.colorAt(spot.x, spot.y)) ++equal;
  });
  return isFlat(image.size(), spot, equal);
}

/// Translucent pixels are seen over white.
double lumaDifference(Color from, Color to) {
  const auto channel = [&](int first, int second) {
    return ((second - 255) * to.a - (first - 255) * from.a) / 255.0;
  };
  return channel(from.r, to.r) * 0.29889531 + channel(from.g, to.g) * 0.58662247 +
         channel(from.b, to.b) * 0.11448223;
}

bool isOnSlopeIn(const Image& image, const Image& other, Spot spot) {
  int equal = 0;
  double least = 0;
  double most = 0;
  Spot darkest = spot;
  Spot lightest = spot;
  forEachNeighbour(image.size(), spot, [&](Spot next) {
    const double rise =
        lumaDifference(image.colorAt(spot.x, spot.y), image.colorAt(next.x, next.y));
    if (rise == 0) ++equal;
    if (rise < least) darkest = next;
    if (rise > most) lightest = next;
    least = std::min(least, rise);
    most = std::max(most, rise);
  });
  if (isFlat(image.size(), spot, equal) || least == 0 || most == 0) return false;
  const auto isFlatInBoth = [&](Spot end) {
    return isInFlatArea(image, end) && isInFlatArea(other, end);
  };
  return isFlatInBoth(darkest) || isFlatInBoth(lightest);
}

}  // namespace

bool looksAntialiased(const Image& a, const Image& b, int x, int y) {
  return isOnSlopeIn(a, b, {x, y}) || isOnSlopeIn(b, a, {x, y});
}

}  // namespace gridcast::internal
