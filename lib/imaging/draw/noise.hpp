#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "base/core/raster.hpp"
#include "base/core/vec2.hpp"

// Noise that repeats every unit in x and y, so that textures made from it tile. Each kind keeps
// what it knows of the last cell or row of cells, since the next texel is nearly always there too.
namespace gridcast::internal {

/// The middle of texel `index` of `count`, from 0 to 1.
constexpr double middleOf(int index, int count) { return (index + 0.5) / count; }

/// Random values at the corners of `across` by `down` cells.
struct Lattice {
  std::uint64_t seed = 0;
  int across = 1;
  int down = 1;

  [[nodiscard]] double valueAt(Cell corner, int salt = 0) const;
};

/// Smooth noise in [0, 1] with `across` by `down` bumps. Each finer octave is half as strong.
class FractalNoise {
 public:
  FractalNoise(std::uint64_t seed, int across, int down, int octaves);
  double at(Vec2 point);

 private:
  friend class NoiseRows;
  struct Octave {
    Lattice lattice;
    double strength;
    std::optional<Cell> cell{};
    std::array<double, 4> corners{};

    double at(Vec2 point);
  };
  std::vector<Octave> octaves_;
  double totalStrength_ = 0;
};

/// The very same values at the middles of a row of texels. Rows within one row of cells share most
/// of the work.
class NoiseRows {
 public:
  NoiseRows(const FractalNoise& noise, int width);

  /// Valid until the next call.
  std::span<const double> at(double y);

 private:
  struct RowOctave {
    Lattice lattice;
    double strength;
    std::optional<int> cellRow;
    std::vector<double> upper;  ///< Along the edges of that row of cells.
    std::vector<double> lower;
  };
  static void traceEdge(const Lattice& lattice, int y, std::span<double> values);

  std::vector<RowOctave> octaves_;
  double totalStrength_;
  std::vector<double> values_;
};

/// A point's place in a Voronoi cell, or in a brick or tile.
struct CellularPoint {
  double random = 0;  ///< In [0, 1), the same throughout one cell.
  double border = 0;  ///< The distance to the cell's border, in cell widths.
  Vec2 outward;       ///< The direction of that border.
};

/// `count` by `count` Voronoi cells.
class CellularNoise {
 public:
  CellularNoise(std::uint64_t seed, int count);

  /// Both coordinates are in [0, 1).
  CellularPoint at(Vec2 point);

 private:
  struct Site {
    Vec2 place;
    double random = 0;
  };
  void placeSitesAround(int cellRow);

  Lattice lattice_;
  std::optional<int> cellRow_;
  std::vector<std::array<Site, 3>> sites_;  ///< In and beside that row, from column -1 on.
};

}  // namespace gridcast::internal
