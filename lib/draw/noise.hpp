#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "core/vec2.hpp"

// Noise that repeats every unit in x and y, so that textures made from it tile. Each kind keeps
// the lattice cell of its last point, since the next texel is nearly always in the same one.
namespace gridcast::internal {

/// Random values at the corners of `across` by `down` cells.
struct Lattice {
  struct Corner {
    int x = 0;
    int y = 0;
    bool operator==(const Corner&) const = default;
  };

  std::uint64_t seed = 0;
  int across = 1;
  int down = 1;

  [[nodiscard]] double valueAt(Corner corner, int salt = 0) const;
};

/// Smooth noise in [0, 1] with `across` by `down` bumps, and finer octaves at half the strength
/// each.
class FractalNoise {
 public:
  FractalNoise(std::uint64_t seed, int across, int down, int octaves);
  double at(Vec2 point);

 private:
  struct Octave {
    Lattice lattice;
    std::optional<Lattice::Corner> cell{};
    std::array<double, 4> corners{};

    double at(Vec2 point);
  };
  std::vector<Octave> octaves_;
};

/// A point's place among irregular cells.
struct Pebble {
  double random = 0;  ///< In [0, 1), the same throughout one cell.
  double border = 0;  ///< The distance to the cell's border, in cell widths.
  Vec2 outward;       ///< The direction of that border.
};

/// `count` by `count` irregular cells.
class Pebbles {
 public:
  Pebbles(std::uint64_t seed, int count);
  Pebble at(Vec2 point);

 private:
  struct Site {
    Vec2 place;
    double random = 0;
  };
  Lattice lattice_;
  std::optional<Lattice::Corner> cell_;
  std::array<Site, 9> sites_{};
};

}  // namespace gridcast::internal
