#include "fit/quirks.hpp"

#include <fmt/format.h>
#include <map>
#include "fit/numerics.hpp"
#include "fit/samples.hpp"

namespace gridcast::internal::fit {
namespace {

/// The slice at each way of rounding its height and its top by a row or so.
std::vector<Mimic::Slice> roundingsOf(const Mimic::Slice& exact, int grain) {
  const double rows = 1 / exact.vPerRow;
  const double halfRowsAbove = std::round(2 * exact.vAtHorizon * rows);
  std::vector<Mimic::Slice> slices;
  const auto add = [&](double height, double above) {
    Mimic::Slice& slice = slices.emplace_back(exact);
    slice.vPerRow = 1 / height;
    slice.vAtHorizon = (above + 1e-7) / height;
  };
  for (const int halves : {0, -1, 1, -2, 2, -3, 3}) {
    const double above = (halfRowsAbove + halves) / 2;
    for (const int more : {0, -1, 1}) add(std::max(1.0, std::floor(rows) + more), above);
    add(rows, above);
    add(rows, exact.vAtHorizon * rows + halves / 2.0);
  }
  for (int more = -2; grain > 1 && more <= 2; ++more) {
    const double height = std::max(1.0, std::round(rows / grain) + more) * grain;
    const int longer = static_cast<int>(std::round((height - exact.rows.count()) / 2));
    for (const int halves : {0, -1, 1, -2, 2}) {
      add(height, exact.vAtHorizon * height + halves / 2.0);
      if (!exact.isClipped)
        slices.back().rows = {exact.rows.top - longer, exact.rows.bottom + longer};
    }
  }
  return slices;
}

/// Those that a ray within two pixels would find in the same texture, with the nearest first.
std::vector<int> texelColumnsNear(const Mimic& mimic, const Mimic::Slice& slice, int x) {
  constexpr int kMostAside = 16;
  int first = slice.texelColumn;
  int last = first;
  for (const int next : {x - 2, x - 1, x + 1, x + 2}) {
    const Mimic::Slice other = mimic.slice(next);
    if (other.hit.cell != slice.hit.cell || other.hit.face != slice.hit.face ||
        other.texture != slice.texture)
      continue;
    first = std::min(first, other.texelColumn);
    last = std::max(last, other.texelColumn);
  }
  std::vector<int> columns{slice.texelColumn};
  for (int aside = 1; aside <= kMostAside; ++aside) {
    if (slice.texelColumn - aside >= first) columns.push_back(slice.texelColumn - aside);
    if (slice.texelColumn + aside <= last) columns.push_back(slice.texelColumn + aside);
  }
  return columns;
}

/// Those of a column's wall and any that a rounding may add, unless they are hidden or ignored.
std::vector<int> rowsToMatch(Rows wall, int x, int grain, const Drawing& right,
                             const Observation& observed, const Faults& faults) {
  const int height = observed.size().height;
  const Rows grown = intersect(Rows{wall.top - grain + 1, wall.bottom + grain - 1}, {0, height});
  std::vector<int> rows;
  for (int row = grown.top; row < grown.bottom; ++row) {
    const int y = faults.flipsView ? height - 1 - row : row;
    if (observed.counts(x, y) && !right.showsSprite(x, y)) rows.push_back(y);
  }
  return rows;
}

/// The best rounding at the first texel column that has one which matches in nearly all rows.
template <class Matches>
std::optional<Mimic::Slice> bestOf(const std::vector<Mimic::Slice>& roundings,
                                   const std::vector<int>& texelColumns,
                                   const std::vector<int>& rows, Matches matches) {
  // The row at each end may be outside the program's wall.
  std::size_t fewest = 3 + rows.size() / 20;
  std::optional<Mimic::Slice> best;
  for (const int column : texelColumns) {
    for (Mimic::Slice slice : roundings) {
      slice.texelColumn = column;
      std::size_t wrong = 0;
      for (auto y = rows.begin(); y != rows.end() && wrong < fewest; ++y)
        wrong += matches(slice, *y) ? 0 : 1;
      if (wrong >= fewest) continue;
      fewest = wrong;
      best = slice;
    }
    if (best) break;
  }
  return best;
}

bool isMixOf(Color seen, Color a, Color b, int tolerance) {
  const int red = b.r - a.r;
  const int green = b.g - a.g;
  const int blue = b.b - a.b;
  const int along = (seen.r - a.r) * red + (seen.g - a.g) * green + (seen.b - a.b) * blue;
  const int whole = red * red + green * green + blue * blue;
  return along > 0 && along < whole &&
         gapBetween(mix(a, b, kFullWeight * along / whole), seen) <= tolerance;
}

}  // namespace

Bitmap withColumnsRounded(const Residual& residual, const Drawing& right,
                          const Observation& observed, const Guess& guess, int grain,
                          int tolerance) {
  Guess unrounded = guess;
  unrounded.conventions.wallHeights = WallHeights::Exact;
  const Mimic mimic(observed, unrounded);
  Bitmap drawn = residual.drawn;
  for (int x = 0; x < observed.size().width; ++x) {
    const Mimic::Slice exact = mimic.slice(x);
    if (exact.texture == nullptr) continue;
    const std::vector<int> rows = rowsToMatch(exact.rows, x, grain, right, observed, guess.faults);
    const auto isMissed = [&](int y) { return residual.misses.at(x, y) != 0; };
    if (std::ranges::count_if(rows, isMissed) < 2) continue;
    const auto colorAt = [&](const Mimic::Slice& slice, int y) {
      return mimic.colorOf(slice, mimic.texelAt(slice, y));
    };
    const auto matches = [&](const Mimic::Slice& slice, int y) {
      return gapBetween(colorAt(slice, y), observed.screenshot.at(x, y)) <= tolerance;
    };
    const std::optional<Mimic::Slice> best =
        bestOf(roundingsOf(exact, grain), texelColumnsNear(mimic, exact, x), rows, matches);
    if (!best) continue;
    for (const int y : rows) {
      if (matches(*best, y)) drawn.at(x, y) = colorAt(*best, y);
    }
  }
  return drawn;
}

Bitmap withSpritesShaded(Bitmap drawn, const Drawing& unfogged, const Observation& observed) {
  const std::vector<std::int32_t>& sprites = unfogged.sprites.values();
  std::map<std::int32_t, std::vector<std::pair<double, double>>> ratios;
  for (std::size_t i = 0; i < sprites.size(); ++i) {
    const Color seen = observed.screenshot.values()[i];
    const double texel = brightnessOf(unfogged.picture.values()[i]);
    if (sprites[i] >= 0 && seen.a != 0 && texel > 0)
      ratios[sprites[i]].emplace_back(brightnessOf(seen) / texel, texel);
  }
  std::map<std::int32_t, double> gains;
  for (auto& [sprite, ratio] : ratios) gains[sprite] = std::min(weightedMedian(ratio), 1.0);
  for (std::size_t i = 0; i < sprites.size(); ++i) {
    if (const auto gain = gains.find(sprites[i]); gain != gains.end())
      drawn.values()[i] = shaded(unfogged.picture.values()[i], gain->second);
  }
  return drawn;
}

Bitmap withEdgesBlended(const Residual& residual, const Observation& observed, int tolerance) {
  const Bitmap& seen = observed.screenshot;
  const auto isRight = [&](int x, int y) {
    return seen.size().contains(x, y) && residual.misses.at(x, y) == 0;
  };
  return generateBitmap(seen.size(), [&](int x, int y) {
    const auto blends = [&](int across, int down) {
      return isRight(x - across, y - down) && isRight(x + across, y + down) &&
             isMixOf(seen.at(x, y), seen.at(x - across, y - down), seen.at(x + across, y + down),
                     tolerance);
    };
    return !isRight(x, y) && (blends(0, 1) || blends(1, 0)) ? seen.at(x, y)
                                                            : residual.drawn.at(x, y);
  });
}

NamedQuirk nameQuirk(QuirkId id) {
  switch (id) {
    case QuirkId::FogByRayLength:
      return {id,
              "Colours darken with the length of the ray. The fitted fog goes by depth, so it is "
              "lighter towards the sides."};
    case QuirkId::RoundedColumns:
      return {id,
              "Each column's texture lies a row or a texel from the scene's, as when heights are "
              "rounded in another way."};
    case QuirkId::ShadedSprites: return {id, "Sprites are darkened by another rule than walls."};
    default:
      return {id, "Edges are blended, as a canvas does with coordinates that are not whole."};
  }
}

NamedQuirk nameBlocks(Size size) {
  return {QuirkId::Blocks,
          fmt::format("The picture is made of blocks of {} x {} equal pixels. The settings and "
                      "counts take each as one pixel, so shrink your pictures likewise for test.",
                      size.width, size.height)};
}

}  // namespace gridcast::internal::fit
