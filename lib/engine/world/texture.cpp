#include "engine/world/texture.hpp"

#include <algorithm>
#include <utility>

namespace gridcast::internal {
namespace {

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
void halve(const Color* from, Size to, Color* out) {
  const auto* upper = reinterpret_cast<const std::uint8_t*>(from);
  auto* mean = reinterpret_cast<std::uint8_t*>(out);
  constexpr std::size_t kChannels = sizeof(Color);
  const std::size_t stride = 2 * kChannels * to.width;
  for (int y = 0; y < to.height; ++y, upper += stride) {
    for (int x = 0; x < to.width; ++x, upper += 2 * kChannels, mean += kChannels) {
      const std::uint8_t* lower = upper + stride;
      for (std::size_t c = 0; c < kChannels; ++c)
        mean[c] = (upper[c] + upper[c + kChannels] + lower[c] + lower[c + kChannels] + 2) / 4;
    }
  }
}

}  // namespace

Texture::Texture(Bitmap&& bitmap, Mipmaps mipmaps) : size_(bitmap.size()) {
  const auto all = std::make_shared<std::vector<Color>>(std::move(bitmap.values()));
  texels_ = all;
  if (mipmaps == Mipmaps::No) return;
  std::size_t total = all->size();
  int count = 1;
  for (; size(count - 1).area() > 1; ++count) total += size(count).area();
  all->reserve(total);
  while (levels() < count) addLevel(*all);
}

void Texture::addLevel(std::vector<Color>& all) {
  const int finer = levels() - 1;
  const Size from = size(finer);
  const Size to = size(finer + 1);
  const auto total = static_cast<std::int64_t>(from.area());
  const auto mean = [total](std::int64_t sum) {
    return static_cast<std::uint8_t>((sum + total / 2) / total);
  };
  offsets_.push_back(static_cast<std::int32_t>(all.size()));
  if (from == Size{2 * to.width, 2 * to.height}) {
    all.resize(all.size() + to.area());
    return halve(&all[offsets_[finer]], to, &all[offsets_.back()]);
  }
  for (int y = 0; y < to.height; ++y) {
    for (int x = 0; x < to.width; ++x) {
      std::int64_t r = 0;
      std::int64_t g = 0;
      std::int64_t b = 0;
      std::int64_t a = 0;
      forEachCovered(y, from.height, to.height, [&](int sourceY, std::int64_t down) {
        forEachCovered(x, from.width, to.width, [&](int sourceX, std::int64_t across) {
          const Color texel = at(sourceX, sourceY, finer);
          r += texel.r * down * across;
          g += texel.g * down * across;
          b += texel.b * down * across;
          a += texel.a * down * across;
        });
      });
      all.push_back({mean(r), mean(g), mean(b), mean(a)});
    }
  }
}

}  // namespace gridcast::internal
