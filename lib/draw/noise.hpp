#pragma once

#include <cstdint>

#include "core/vec2.hpp"

// Noise that repeats every unit in x and y, so that textures made from it tile.
namespace gridcast {

/// Smooth noise in [0, 1] with `across` by `down` bumps, and finer octaves at half the strength
/// each.
double fractalNoise(std::uint64_t seed, Vec2 point, int across, int down, int octaves);

/// A point's place among irregular cells.
struct Pebble {
  double random = 0;  ///< In [0, 1), the same throughout one cell.
  double border = 0;  ///< The distance to the cell's border, in cell widths.
  Vec2 outward;       ///< The direction of that border.
};
Pebble pebbleAt(std::uint64_t seed, Vec2 point, int across, int down);

}  // namespace gridcast
