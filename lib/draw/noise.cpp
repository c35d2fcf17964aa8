#include "draw/noise.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/hash.hpp"

namespace gridcast::internal {
namespace {

Lattice::Corner cornerBefore(Vec2 scaled) {
  return {static_cast<int>(std::floor(scaled.x)), static_cast<int>(std::floor(scaled.y))};
}

double ease(double t) { return t * t * (3 - 2 * t); }

}  // namespace

double Lattice::valueAt(Corner corner, int salt) const {
  return randomAt(seed + salt, (corner.x % across + across) % across,
                  (corner.y % down + down) % down);
}

FractalNoise::FractalNoise(std::uint64_t seed, int across, int down, int octaves) {
  for (int octave = 0; octave < octaves; ++octave) {
    octaves_.push_back({{scramble(seed) + octave, across << octave, down << octave}});
  }
}

double FractalNoise::Octave::at(Vec2 point) {
  const Vec2 scaled{point.x * lattice.across, point.y * lattice.down};
  const Lattice::Corner first = cornerBefore(scaled);
  if (std::exchange(cell, first) != first) {
    for (int i = 0; i < 4; ++i) corners[i] = lattice.valueAt({first.x + i % 2, first.y + i / 2});
  }
  const double along = ease(scaled.x - first.x);
  return interpolate(interpolate(corners[0], corners[1], along),
                     interpolate(corners[2], corners[3], along), ease(scaled.y - first.y));
}

double FractalNoise::at(Vec2 point) {
  double sum = 0;
  double total = 0;
  double strength = 1;
  for (Octave& octave : octaves_) {
    sum += strength * octave.at(point);
    total += strength;
    strength /= 2;
  }
  return sum / total;
}

Pebbles::Pebbles(std::uint64_t seed, int count) : lattice_{scramble(seed), count, count} {}

Pebble Pebbles::at(Vec2 point) {
  const Vec2 scaled{point.x * lattice_.across, point.y * lattice_.down};
  const Lattice::Corner middle = cornerBefore(scaled);
  if (std::exchange(cell_, middle) != middle) {
    for (int i = 0; i < 9; ++i) {
      const Lattice::Corner corner{middle.x + i % 3 - 1, middle.y + i / 3 - 1};
      sites_[i] = {{corner.x + 0.15 + 0.7 * lattice_.valueAt(corner, 0),
                    corner.y + 0.15 + 0.7 * lattice_.valueAt(corner, 1)},
                   lattice_.valueAt(corner, 2)};
    }
  }
  const auto towards = [&](const Site& site) { return site.place - scaled; };
  const Site& own =
      *std::min_element(sites_.begin(), sites_.end(), [&](const Site& a, const Site& b) {
        return dot(towards(a), towards(a)) < dot(towards(b), towards(b));
      });
  Pebble pebble{.random = own.random, .border = 1};
  for (const Site& other : sites_) {
    if (&other == &own) continue;
    const Vec2 outward = normalized(towards(other) - towards(own));
    const double border = dot((towards(own) + towards(other)) / 2, outward);
    if (border < pebble.border) pebble = {own.random, border, outward};
  }
  return pebble;
}

}  // namespace gridcast::internal
