#include "draw/pattern.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <vector>

#include "core/hash.hpp"
#include "draw/gradient.hpp"
#include "draw/noise.hpp"

// The numbers here were chosen by eye. Stored scenes depend on every one of them.
namespace gridcast::internal {
namespace {

constexpr Vec2 kTowardsLight{-0.5, -0.85};

/// 0 up to `from`, 1 from `to`, and linear between.
double ramp(double from, double to, double value) {
  return std::clamp((value - from) / (to - from), 0.0, 1.0);
}

Color blend(Color from, Color to, double part) { return colorAlong(std::array{from, to}, part); }

Bitmap fill(const PatternStyle& style, const std::function<Color(Vec2)>& colorAt) {
  return generateBitmap(style.size, [&](int x, int y) {
    return colorAt({(x + 0.5) / style.size.width, (y + 0.5) / style.size.height});
  });
}

/// Roughness from -1/2 to 1/2.
class Grain {
 public:
  explicit Grain(std::uint64_t seed) : coarse_(seed + 1, 6, 6, 3), fine_(seed + 2, 48, 48, 2) {}
  double at(Vec2 point) { return 0.6 * coarse_.at(point) + 0.4 * fine_.at(point) - 0.5; }

 private:
  FractalNoise coarse_;
  FractalNoise fine_;
};

/// Bevelled pieces in their mortar. `joint` is half the gap, in the units of a piece's `border`.
Bitmap masonry(const PatternStyle& style, double joint,
               const std::function<Pebble(Vec2)>& pieceAt) {
  Grain grain(style.seed);
  return fill(style, [&](Vec2 at) {
    const Pebble piece = pieceAt(at);
    const double rough = grain.at(at);
    const double border = piece.border + joint * 1.5 * rough;
    const double bevel = 1 - ramp(joint, 3 * joint, border);
    const double light = 0.84 + 0.3 * piece.random + 0.55 * rough +
                         bevel * (0.28 * dot(piece.outward, kTowardsLight) - 0.08);
    return blend(shaded(style.colors[1], 1 + 0.6 * rough), shaded(style.colors[0], light),
                 ramp(0.6 * joint, 1.3 * joint, border));
  });
}

/// The piece at a point in courses of blocks, every other course moved along by `stagger`.
Pebble blockAt(const PatternStyle& style, Vec2 at, int courses, double stagger) {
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
  Pebbles stones(style.seed, style.count);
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
  Pebbles foliage(style.seed, style.count);
  FractalNoise clumps(style.seed + 1, 4, 4, 2);
  return fill(style, [&](Vec2 at) {
    const Pebble leaf = foliage.at(at);
    const double lit = 0.15 + 0.6 * leaf.random + 0.7 * (clumps.at(at) - 0.5) +
                       0.12 * dot(leaf.outward, kTowardsLight) + 0.5 * leaf.border;
    return blend(style.colors[1], style.colors[0],
                 lit * (0.45 + 0.55 * ramp(0, 0.15, leaf.border)));
  });
}

Bitmap bars(const PatternStyle& style) {
  Grain grain(style.seed);
  return fill(style, [&](Vec2 at) {
    const double fromRail = (std::abs(std::abs(at.y - 0.5) - 0.38)) / 0.03;
    const double across = at.x * style.count;
    const double fromBar = (across - std::floor(across) - 0.5) / 0.13;
    const double rust = 0.6 * grain.at(at);
    if (fromRail < 1) return shaded(style.colors[0], 1.05 - 0.4 * fromRail * fromRail + rust);
    if (std::abs(fromBar) >= 1) return style.colors[1];
    return shaded(style.colors[0], 1.25 - 0.45 * (fromBar + 0.4) * (fromBar + 0.4) + rust);
  });
}

Bitmap clouds(const PatternStyle& style) {
  FractalNoise density(style.seed, style.count, 9, 5);
  FractalNoise densityAbove = density;
  return fill(style, [&](Vec2 at) {
    const double up = 1 - at.y;
    const Color sky = blend(style.colors[2], style.colors[1], std::sqrt(up) * 1.25);
    // Squeezing the noise towards the horizon makes the clouds there look further away.
    const Vec2 layer{at.x, std::sqrt(up + 0.02)};
    const double here = density.at(layer);
    const double cover = ramp(0.52, 0.7, here) * ramp(0.02, 0.16, up);
    if (cover == 0) return sky;
    const double light = 0.96 + 1.1 * (here - densityAbove.at(layer + Vec2{0, 0.02}));
    return blend(sky, shaded(style.colors[0], std::min(1.0, light)), cover);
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
