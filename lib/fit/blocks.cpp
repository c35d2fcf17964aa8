#include "fit/blocks.hpp"

#include <numeric>
#include <utility>

namespace gridcast::internal::fit {
namespace {

struct Period {
  int length = 1;
  int cut = 0;
};

/// `changes` marks the lines that differ from the one before.
Period periodOf(const std::vector<bool>& changes) {
  constexpr int kLongest = 16;
  constexpr int kFewestChanges = 24;
  int first = 0;
  int length = 0;
  int count = 0;
  for (int i = 0; i < std::ssize(changes); ++i) {
    if (!changes[i]) continue;
    if (count++ == 0) first = i;
    length = std::gcd(length, i - first);
  }
  if (count < kFewestChanges || length > kLongest) return {};
  return {length, (length - first % length) % length};
}

}  // namespace

Bitmap Blocks::shrink(const Bitmap& picture) const {
  const Rect all = touchedBy({0, 0, picture.width(), picture.height()});
  Bitmap shrunk({all.width, all.height}, kBlack);
  for (int y = 0; y < picture.height(); ++y) {
    for (int x = 0; x < picture.width(); ++x) {
      Color& block = shrunk.at((x + cut.x) / size.width, (y + cut.y) / size.height);
      if (block.a != 0) block = picture.at(x, y);
    }
  }
  return shrunk;
}

Rect Blocks::touchedBy(Rect part) const {
  const auto holding = [&](int x, int y) {
    return Rect{(x + cut.x) / size.width, (y + cut.y) / size.height, 1, 1};
  };
  return enclosing(holding(part.x, part.y),
                   holding(part.x + part.width - 1, part.y + part.height - 1));
}

Rect Blocks::placeOf(Rect blocks) const {
  return intersect(view,
                   {view.x + blocks.x * size.width - cut.x, view.y + blocks.y * size.height - cut.y,
                    blocks.width * size.width, blocks.height * size.height});
}

Blocks findBlocks(const Bitmap& picture, Rect view) {
  std::vector<bool> columns(picture.width());
  std::vector<bool> rows(picture.height());
  const auto differ = [](Color a, Color b) { return a.a != 0 && b.a != 0 && a != b; };
  for (int y = 0; y < picture.height(); ++y) {
    for (int x = 0; x < picture.width(); ++x) {
      if (x > 0 && differ(picture.at(x, y), picture.at(x - 1, y))) columns[x] = true;
      if (y > 0 && differ(picture.at(x, y), picture.at(x, y - 1))) rows[y] = true;
    }
  }
  const Period across = periodOf(columns);
  Period down = periodOf(rows);
  // Taller ones are the texels of a near wall that is squeezed into the screen.
  if (down.length > across.length) down = {};
  return {view, {across.length, down.length}, {across.cut, down.cut}};
}

}  // namespace gridcast::internal::fit
