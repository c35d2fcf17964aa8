#include "imaging/draw/pattern.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "base/core/hash.hpp"
#include "imaging/draw/noise.hpp"

// The numbers here were chosen by eye. Stored scenes depend on every one of them.
namespace gridcast::internal {
namespace {

constexpr Vec2 kTowardsLight{-0.5, -0.85};

/// 0 up to `from`, 1 from `to`, and linear between.
double ramp(double from, double to, double value) {
  return std::clamp((value - from) / (to - from), 0.0, 1.0);
}

Color blend(Color from, Color to, double part) {
  return eachChannel(from, to, [share = std::clamp(part, 0.0, 1.0)](double x, double y) {
    return interpolate(x, y, share) + 0.5;
  });
}

/// `rowAt(y)` gives the painter of a row, which is called with each texel's index and middle.
template <class RowAt>
Bitmap fillRows(const PatternStyle& style, RowAt rowAt) {
  const auto [width, height] = style.size;
  Bitmap bitmap(style.size);
  for (int y = 0; y < height; ++y) {
    const double down = middleOf(y, height);
    const auto colorAt = rowAt(down);
    Color* const row = &bitmap.at(0, y);
    for (int x = 0; x < width; ++x) row[x] = colorAt(x, Vec2{middleOf(x, width), down});
  }
  return bitmap;
}

template <class ColorAt>
Bitmap fill(const PatternStyle& style, ColorAt colorAt) {
  return fillRows(style,
                  [&](double /*y*/) { return [&](int /*x*/, Vec2 at) { return colorAt(at); }; });
}

/// The same, but `colorAt` also gets a roughness from -1/2 to 1/2.
template <class ColorAt>
Bitmap fillWithGrain(const PatternStyle& style, ColorAt colorAt) {
  NoiseRows coarse({style.seed + 1, 6, 6, 3}, style.size.width);
  NoiseRows fine({style.seed + 2, 48, 48, 2}, style.size.width);
  return fillRows(style, [&](double y) {
    return [&, lumps = coarse.at(y), specks = fine.at(y)](int x, Vec2 at) {
      return colorAt(at, 0.6 * lumps[x] + 0.4 * specks[x] - 0.5);
    };
  });
}

/// Bevelled pieces in their mortar. `joint` is half the gap, in the units of a piece's `border`.
template <class PieceAt>
Bitmap masonry(const PatternStyle& style, double joint, PieceAt pieceAt) {
  return fillWithGrain(style, [&](Vec2 at, double rough) {
    const CellularPoint piece = pieceAt(at);
    const double border = piece.border + joint * 1.5 * rough;
    const double bevel = 1 - ramp(joint, 3 * joint, border);
    const double light = 0.84 + 0.3 * piece.random + 0.55 * rough +
                         bevel * (0.28 * dot(piece.outward, kTowardsLight) - 0.08);
    return blend(shaded(style.colors[1], 1 + 0.6 * rough), shaded(style.colors[0], light),
                 ramp(0.6 * joint, 1.3 * joint, border));
  });
}

/// The piece at a point in courses of blocks, every other course moved along by `stagger`.
CellularPoint blockAt(const PatternStyle& style, Vec2 at, int courses, double stagger) {
  const int course = static_cast<int>(at.y * courses);
  const double along = at.x * style.count + stagger * (course % 2);
  const double aspect = static_cast<double>(courses) / style.count;
  const Vec2 fromMiddle{along - std::floor(along) - 0.5, at.y * courses - course - 0.5};
  const double toSide = (0.5 - std::abs(fromMiddle.x)) * aspect;
  const double toCourse = 0.5 - std::abs(fromMiddle.y);
  return {randomAt(style.seed, static_cast<int>(along) % style.count, course),
          std::min(toSide, toCourse),
          toSide < toCourse ? Vec2{std::copysign(1.0, fromMiddle.x), 0}
                            : Vec2{0, std::copysign(1.0, fromMiddle.y)}};
}

Bitmap brick(const PatternStyle& style) {
  return masonry(style, 0.06, [&](Vec2 at) { return blockAt(style, at, 2 * style.count, 0.5); });
}

Bitmap tiles(const PatternStyle& style) {
  return masonry(style, 0.022, [&](Vec2 at) { return blockAt(style, at, style.count, 0); });
}

Bitmap stone(const PatternStyle& style) {
  CellularNoise stones(style.seed, style.count);
  return masonry(style, 0.04, [&](Vec2 at) { return stones.at(at); });
}

Bitmap planks(const PatternStyle& style) {
  struct Plank {
    double tone;
    FractalNoise warp;
    FractalNoise fibres;
  };
  std::vector<Plank> all;
  for (int i = 0; i < style.count; ++i) {
    const std::uint64_t seed = hashAt(style.seed, i, 0);
    all.push_back({randomAt(seed, 0, 0), {seed, 3, 3, 2}, {seed + 1, 40, 2, 3}});
  }
  return fill(style, [&](Vec2 at) {
    const int index = static_cast<int>(at.x * style.count);
    const double across = at.x * style.count - index;
    Plank& plank = all[index];
    const double fibres = plank.fibres.at({at.x + 0.04 * plank.warp.at(at), at.y}) - 0.5;
    const double light = 0.85 + 0.25 * plank.tone + 0.7 * fibres - 0.12 * (across - 0.5);
    return blend(style.colors[1], shaded(style.colors[0], light),
                 ramp(0.015, 0.07, std::min(across, 1 - across)));
  });
}

Bitmap leaves(const PatternStyle& style) {
  CellularNoise foliage(style.seed, style.count);
  NoiseRows clumps({style.seed + 1, 4, 4, 2}, style.size.width);
  return fillRows(style, [&](double y) {
    return [&, clump = clumps.at(y)](int x, Vec2 at) {
      const CellularPoint leaf = foliage.at(at);
      const double lit = 0.15 + 0.6 * leaf.random + 0.7 * (clump[x] - 0.5) +
                         0.12 * dot(leaf.outward, kTowardsLight) + 0.5 * leaf.border;
      return blend(style.colors[1], style.colors[0],
                   lit * (0.45 + 0.55 * ramp(0, 0.15, leaf.border)));
    };
  });
}

Bitmap bars(const PatternStyle& style) {
  return fillWithGrain(style, [&](Vec2 at, double rough) {
    const double fromRail = (std::abs(std::abs(at.y - 0.5) - 0.38)) / 0.03;
    const double across = at.x * style.count;
    const double fromBar = (across - std::floor(across) - 0.5) / 0.13;
    const double rust = 0.6 * rough;
    if (fromRail < 1) return shaded(style.colors[0], 1.05 - 0.4 * fromRail * fromRail + rust);
    if (std::abs(fromBar) >= 1) return style.colors[1];
    return shaded(style.colors[0], 1.25 - 0.45 * (fromBar + 0.4) * (fromBar + 0.4) + rust);
  });
}

Bitmap clouds(const PatternStyle& style) {
  NoiseRows density({style.seed, style.count, 9, 5}, style.size.width);
  NoiseRows densityAbove = density;
  return fillRows(style, [&](double y) {
    const double up = 1 - y;
    const Color sky = blend(style.colors[2], style.colors[1], std::sqrt(up) * 1.25);
    const double clearance = ramp(0.02, 0.16, up);
    // Squeezing the noise towards the horizon makes the clouds there look further away.
    const double layer = std::sqrt(up + 0.02);
    return [=, cloud = style.colors[0], here = density.at(layer),
            above = densityAbove.at(layer + 0.02)](int x, Vec2 /*at*/) {
      constexpr double kThinnest = 0.52;
      if (here[x] <= kThinnest) return sky;
      const double light = 0.96 + 1.1 * (here[x] - above[x]);
      return blend(sky, shaded(cloud, std::min(1.0, light)),
                   ramp(kThinnest, 0.7, here[x]) * clearance);
    };
  });
}

Bitmap checker(const PatternStyle& style) {
  return fill(style, [&](Vec2 at) {
    const Vec2 square = at * style.count;
    return style.colors[(static_cast<int>(square.x) + static_cast<int>(square.y)) % 2];
  });
}

}  // namespace

PatternStyle defaultStyle(Pattern pattern) {
  constexpr Size kSquare{128, 128};
  switch (pattern) {
    case Pattern::Brick: return {pattern, kSquare, {{164, 76, 54}, {178, 168, 150}}, 4};
    case Pattern::Tiles: return {pattern, kSquare, {{168, 160, 146}, {70, 64, 58}}, 2};
    case Pattern::Stone: return {pattern, kSquare, {{132, 130, 126}, {48, 46, 44}}, 4};
    case Pattern::Planks: return {pattern, kSquare, {{140, 94, 52}, {40, 24, 12}}, 5};
    case Pattern::Leaves: return {pattern, kSquare, {{112, 172, 62}, {14, 44, 20}}, 18};
    case Pattern::Bars: return {pattern, kSquare, {{92, 96, 104}, kTransparent}, 6};
    case Pattern::Clouds:
      return {pattern, {1536, 256}, {kWhite, {52, 112, 208}, {206, 226, 244}}, 14};
    case Pattern::Checker: break;
  }
  return {pattern, {64, 64}, {{224, 224, 224}, {48, 48, 48}}, 8};
}

Bitmap drawPattern(const PatternStyle& style) {
  switch (style.pattern) {
    case Pattern::Brick: return brick(style);
    case Pattern::Tiles: return tiles(style);
    case Pattern::Stone: return stone(style);
    case Pattern::Planks: return planks(style);
    case Pattern::Leaves: return leaves(style);
    case Pattern::Bars: return bars(style);
    case Pattern::Clouds: return clouds(style);
    case Pattern::Checker: break;
  }
  return checker(style);
}

}  // namespace gridcast::internal
