#include "imaging/draw/gradient.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/core/hash.hpp"
#include "base/core/trig.hpp"

namespace gridcast::internal {
namespace {

/// The colour at `position` (0 to 1) among evenly spaced stops.
Color colorAlong(std::span<const Color> stops, double position) {
  const double scaled = std::clamp(position, 0.0, 1.0) * static_cast<double>(stops.size() - 1);
  const auto before = static_cast<std::size_t>(scaled);
  const double part = scaled - static_cast<double>(before);
  return eachChannel(stops[before], stops[std::min(before + 1, stops.size() - 1)],
                     [part](double from, double to) { return interpolate(from, to, part) + 0.5; });
}

/// A vivid colour; `hue` goes round the colour wheel once from 0 to 1.
Color colorOfHue(double hue) {
  constexpr std::array<Color, 7> kWheel{{{235, 70, 60},
                                         {240, 205, 60},
                                         {80, 200, 90},
                                         {60, 200, 210},
                                         {70, 100, 235},
                                         {205, 80, 215},
                                         {235, 70, 60}}};
  return colorAlong(kWheel, hue - std::floor(hue));
}

}  // namespace

Bitmap drawGradient(Gradient gradient, Size size, std::span<const Color> stops, double angle) {
  const Vec2 direction = unitVector(angle);
  const double cornerToCorner = std::abs(direction.x) + std::abs(direction.y);
  // The outermost texels get the first and last colours exactly.
  const auto fromMiddle = [](int at, int side) { return side == 1 ? 0 : at / (side - 1.0) - 0.5; };
  return generateBitmap(size, [&](int x, int y) {
    const Vec2 point{fromMiddle(x, size.width), fromMiddle(y, size.height)};
    return colorAlong(stops, gradient == Gradient::Radial
                                 ? 2 * length(point)
                                 : 0.5 + dot(point, direction) / cornerToCorner);
  });
}

Bitmap drawDefaultTexture(int index, std::uint64_t seed) {
  // Steps of three eighths keep textures with neighbouring numbers far apart in hue.
  const double hue = randomAt(seed, -1, -1) + 3.0 * index / kDefaultTextures;
  const double drift = 0.05 + 0.1 * randomAt(seed, -2, index);
  const std::array stops{colorOfHue(hue), shaded(colorOfHue(hue + drift), 0.4)};
  return drawGradient(index % 2 == 0 ? Gradient::Linear : Gradient::Radial, {64, 64}, stops, 45);
}

}  // namespace gridcast::internal
