#include "fit/scorer.hpp"

#include <utility>
#include "fit/estimate.hpp"
#include "fit/samples.hpp"
#include "imaging/draw/shapes.hpp"

namespace gridcast::internal::fit {

bool Scorer::differ(Color a, Color b) const { return gapBetween(a, b) > tolerance(); }

std::int64_t Scorer::fewestThatCount() const {
  return 20 + static_cast<std::int64_t>(observed_.size().area() / 3000);
}

Residual Scorer::score(Bitmap drawn, const CompareLimits& limits) const {
  for (const auto [x, y] : excused_) drawn.at(x, y) = kTransparent;
  for (std::size_t i = 0; i < drawn.values().size(); ++i) {
    if (drawn.values()[i].a == 0) drawn.values()[i] = observed_.screenshot.values()[i];
  }
  Comparison comparison = compare(screenshot_, toImage(drawn), limits.over(limits_), simd_);
  if (comparison.pixels == 0) comparison.marks = Raster<std::uint8_t>(observed_.size());
  return {std::move(drawn), std::move(comparison.marks), comparison.pixels};
}

Residual Scorer::score(const Guess& guess) const {
  const Mimic mimic(observed_, guess);
  if (mimic.canSee()) return score(mimic.draw());
  return {Bitmap(observed_.size()), Raster<std::uint8_t>(observed_.size(), 1),
          static_cast<std::int64_t>(observed_.size().area())};
}

bool Scorer::isClearlyBetter(const Residual& better, const Residual& worse) const {
  std::int64_t won = 0;
  std::int64_t lost = 0;
  std::int64_t neither = 0;
  for (std::size_t i = 0; i < better.drawn.values().size(); ++i) {
    const bool betterMisses = better.misses.values()[i] != 0;
    const bool worseMisses = worse.misses.values()[i] != 0;
    if (betterMisses != worseMisses) ++(worseMisses ? won : lost);
    if (betterMisses && worseMisses && differ(better.drawn.values()[i], worse.drawn.values()[i]))
      ++neither;
  }
  return won >= 5 * lost + neither + fewestThatCount();
}

bool Scorer::lookAlike(const Bitmap& a, const Bitmap& b) const {
  return compare(toImage(a), toImage(b), limits_, simd_).pixels < fewestThatCount();
}

bool Scorer::isTooPlain(const Guess& guess) const {
  const Mimic mimic(observed_, guess);
  Guess other = guess;
  other.conventions.turn += kMostTurn;
  other.conventions.wallScale = mimic.wallScale() * 0.8;
  const Image before = toImage(mimic.draw());
  // A few levels would be enough to tell dark from darker.
  const CompareLimits limits{.tolerance = tolerance() + 4};
  return compare(before, toImage(Mimic(observed_, other).draw()), limits.over(limits_), simd_)
             .pixels < 10 * fewestThatCount();
}

bool Scorer::hasFineDetail(const Bitmap& picture) const {
  constexpr int kOffset = 3;
  const Size size{picture.width() - kOffset, picture.height() - kOffset};
  const Image inPlace = toImage(cropped(picture, {0, 0, size.width, size.height}));
  const CompareLimits limits{.tolerance = limits_.tolerance, .shift = limits_.shift};
  const auto shows = [&](Cell offset) {
    const Image moved = toImage(cropped(picture, {offset.x, offset.y, size.width, size.height}));
    return std::cmp_greater(8 * compare(inPlace, moved, limits, simd_).pixels, size.area());
  };
  return shows({kOffset, 0}) && shows({0, kOffset});
}

Raster<std::uint8_t> Scorer::findNearMisses(const Residual& residual, const Guess& guess) const {
  const Mimic mimic(observed_, guess);
  const auto isNear = [&](const Mimic::Slice& slice, Mimic::Texel texel, Color seen) {
    for (int near = 0; texel.texture != nullptr && near < 9; ++near) {
      const auto [width, height] = texel.texture->size();
      texel.color = texel.texture->at((texel.place.x + width + near % 3 - 1) % width,
                                      (texel.place.y + height + near / 3 - 1) % height);
      if (near != 4 && !differ(mimic.colorOf(slice, texel), seen)) return true;
    }
    return false;
  };
  Raster<std::uint8_t> marks(observed_.size());
  for (int x = 0; x < observed_.size().width; ++x) {
    const Mimic::Slice slice = mimic.slice(x);
    for (int y = 0; y < observed_.size().height; ++y) {
      if (residual.misses.at(x, y) != 0 &&
          isNear(slice, mimic.texelAt(slice, y), observed_.screenshot.at(x, y)))
        marks.at(x, y) = 1;
    }
  }
  return marks;
}

}  // namespace gridcast::internal::fit
