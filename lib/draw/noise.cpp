#include "draw/noise.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/hash.hpp"

namespace gridcast {
namespace {

double latticeValue(std::uint64_t seed, int x, int y, int across, int down) {
  return randomAt(seed, (x % across + across) % across, (y % down + down) % down);
}

double valueNoise(std::uint64_t seed, Vec2 point, int across, int down) {
  const Vec2 scaled{point.x * across, point.y * down};
  const int x = static_cast<int>(std::floor(scaled.x));
  const int y = static_cast<int>(std::floor(scaled.y));
  const auto ease = [](double t) { return t * t * (3 - 2 * t); };
  const auto along = [&](int row) {
    return interpolate(latticeValue(seed, x, row, across, down),
                       latticeValue(seed, x + 1, row, across, down), ease(scaled.x - x));
  };
  return interpolate(along(y), along(y + 1), ease(scaled.y - y));
}

}  // namespace

double fractalNoise(std::uint64_t seed, Vec2 point, int across, int down, int octaves) {
  double sum = 0;
  double total = 0;
  for (int octave = 0; octave < octaves; ++octave) {
    const double strength = 1.0 / (1 << octave);
    sum += strength * valueNoise(scramble(seed) + octave, point, across << octave, down << octave);
    total += strength;
  }
  return sum / total;
}

Pebble pebbleAt(std::uint64_t seed, Vec2 point, int across, int down) {
  const Vec2 scaled{point.x * across, point.y * down};
  struct Site {
    Vec2 offset;
    double random;
  };
  std::array<Site, 9> sites{};
  for (int i = 0; i < 9; ++i) {
    const int x = static_cast<int>(std::floor(scaled.x)) + i % 3 - 1;
    const int y = static_cast<int>(std::floor(scaled.y)) + i / 3 - 1;
    const auto value = [&](int salt) {
      return latticeValue(scramble(seed) + salt, x, y, across, down);
    };
    const Vec2 place{x + 0.15 + 0.7 * value(0), y + 0.15 + 0.7 * value(1)};
    sites[i] = Site{place - scaled, value(2)};
  }
  const Site& own = *std::min_element(sites.begin(), sites.end(), [](const Site& a, const Site& b) {
    return dot(a.offset, a.offset) < dot(b.offset, b.offset);
  });
  Pebble pebble{.random = own.random, .border = 1};
  for (const Site& other : sites) {
    if (&other == &own) continue;
    const Vec2 outward = normalized(other.offset - own.offset);
    const double border = dot((own.offset + other.offset) / 2, outward);
    if (border < pebble.border) pebble = {own.random, border, outward};
  }
  return pebble;
}

}  // namespace gridcast
