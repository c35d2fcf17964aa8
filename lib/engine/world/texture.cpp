#include "engine/world/texture.hpp"

#include <algorithm>
#include <utility>

namespace gridcast::internal {
namespace {

/// One mipmap on a sheet.
struct Level {
  Color* first;
  Size size;
  std::ptrdiff_t stride;

  [[nodiscard]] Color* row(int y) const { return first + y * stride; }
};

/// Calls `visit(source, weight)` for the source texels under texel `index` of a shorter row.
/// The weights are the overlaps and add up to `from`, so odd sizes keep their mean colour.
template <class Visit>
void forEachCovered(int index, int from, int to, Visit visit) {
  const int begin = index * from;
  const int end = begin + from;
  for (int source = begin / to; source * to < end; ++source) {
    visit(source, std::min(end, (source + 1) * to) - std::max(begin, source * to));
  }
}

/// The usual case, in which each texel lies over exactly four.
void halve(Level from, Level to) {
  constexpr std::size_t kChannels = sizeof(Color);
  for (int y = 0; y < to.size.height; ++y) {
    const auto* upper = reinterpret_cast<const std::uint8_t*>(from.row(2 * y));
    const auto* lower = reinterpret_cast<const std::uint8_t*>(from.row(2 * y + 1));
    auto* mean = reinterpret_cast<std::uint8_t*>(to.row(y));
    for (int x = 0; x < to.size.width;
         ++x, upper += 2 * kChannels, lower += 2 * kChannels, mean += kChannels) {
      for (std::size_t c = 0; c < kChannels; ++c)
        mean[c] = (upper[c] + upper[c + kChannels] + lower[c] + lower[c + kChannels] + 2) / 4;
    }
  }
}

void shrink(Level from, Level to) {
  if (from.size == Size{2 * to.size.width, 2 * to.size.height}) return halve(from, to);
  const auto total = static_cast<std::int64_t>(from.size.area());
  const auto mean = [total](std::int64_t sum) {
    return static_cast<std::uint8_t>((sum + total / 2) / total);
  };
  for (int y = 0; y < to.size.height; ++y) {
    for (int x = 0; x < to.size.width; ++x) {
      std::int64_t r = 0;
      std::int64_t g = 0;
      std::int64_t b = 0;
      std::int64_t a = 0;
      forEachCovered(y, from.size.height, to.size.height, [&](int sourceY, std::int64_t down) {
        forEachCovered(x, from.size.width, to.size.width, [&](int sourceX, std::int64_t across) {
          const Color texel = from.row(sourceY)[sourceX];
          r += texel.r * down * across;
          g += texel.g * down * across;
          b += texel.b * down * across;
          a += texel.a * down * across;
        });
      });
      to.row(y)[x] = {mean(r), mean(g), mean(b), mean(a)};
    }
  }
}

void addBorder(Level level) {
  const auto [width, height] = level.size;
  for (int y = 0; y < height; ++y) {
    level.row(y)[-1] = level.row(y)[width - 1];
    level.row(y)[width] = level.row(y)[0];
  }
  std::copy_n(level.row(height - 1) - 1, width + 2, level.row(-1) - 1);
  std::copy_n(level.row(0) - 1, width + 2, level.row(height) - 1);
}

}  // namespace

Texture::Texture(Bitmap&& bitmap, Mipmaps mipmaps) : size_(bitmap.size()) {
  if (mipmaps == Mipmaps::No) {
    origins_ = {0};
    sheet_ = std::make_shared<Bitmap>(std::move(bitmap));
    return;
  }
  Bitmap sheet(layOut());
  const auto level = [&](int i) {
    return Level{&sheet.values()[origins_[i]], size(i), sheet.width()};
  };
  for (int y = 0; y < size_.height; ++y)
    std::copy_n(&bitmap.at(0, y), size_.width, level(0).row(y));
  for (int i = 1; i < levels(); ++i) shrink(level(i - 1), level(i));
  for (int i = 0; i < levels(); ++i) addBorder(level(i));
  sheet_ = std::make_shared<Bitmap>(std::move(sheet));
}

/// Places the levels from left to right, and goes on below them when the next does not fit. Returns
/// the sheet's size.
Size Texture::layOut() {
  const int width = size_.width + 2;
  int x = 0;
  int top = 0;
  int bottom = 0;
  do {
    const Size next = size(levels());
    if (x + next.width + 2 > width) {
      x = 0;
      top = bottom;
    }
    origins_.push_back((top + 1) * width + x + 1);
    x += next.width + 2;
    bottom = std::max(bottom, top + next.height + 2);
  } while (size(levels() - 1).area() > 1);
  return {width, bottom + 1};
}

}  // namespace gridcast::internal
