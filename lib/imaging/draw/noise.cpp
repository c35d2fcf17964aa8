#include "imaging/draw/noise.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/core/hash.hpp"

namespace gridcast::internal {
namespace {

double ease(double t) { return t * t * (3 - 2 * t); }

}  // namespace

double Lattice::valueAt(Cell corner, int salt) const {
  return randomAt(seed + salt, (corner.x % across + across) % across,
                  (corner.y % down + down) % down);
}

FractalNoise::FractalNoise(std::uint64_t seed, int across, int down, int octaves) {
  for (int octave = 0; octave < octaves; ++octave) {
    const double strength = 1.0 / (1 << octave);
    octaves_.push_back({{scramble(seed) + octave, across << octave, down << octave}, strength});
    totalStrength_ += strength;
  }
}

double FractalNoise::Octave::at(Vec2 point) {
  const Vec2 scaled{point.x * lattice.across, point.y * lattice.down};
  const Cell first = cellHolding(scaled);
  if (std::exchange(cell, first) != first) {
    for (int i = 0; i < 4; ++i) corners[i] = lattice.valueAt({first.x + i % 2, first.y + i / 2});
  }
  const double along = ease(scaled.x - first.x);
  return interpolate(interpolate(corners[0], corners[1], along),
                     interpolate(corners[2], corners[3], along), ease(scaled.y - first.y));
}

double FractalNoise::at(Vec2 point) {
  double sum = 0;
  for (Octave& octave : octaves_) sum += octave.strength * octave.at(point);
  return sum / totalStrength_;
}

NoiseRows::NoiseRows(const FractalNoise& noise, int width)
    : totalStrength_(noise.totalStrength_), values_(width) {
  for (const FractalNoise::Octave& octave : noise.octaves_)
    octaves_.push_back({octave.lattice, octave.strength, std::nullopt, values_, values_});
}

void NoiseRows::traceEdge(const Lattice& lattice, int y, std::span<double> values) {
  const auto width = static_cast<int>(values.size());
  int cell = -1;
  double left = 0;
  double right = 0;
  for (int x = 0; x < width; ++x) {
    const double scaled = middleOf(x, width) * lattice.across;
    if (const auto here = static_cast<int>(scaled); std::exchange(cell, here) != here) {
      left = lattice.valueAt({cell, y});
      right = lattice.valueAt({cell + 1, y});
    }
    values[x] = interpolate(left, right, ease(scaled - cell));
  }
}

std::span<const double> NoiseRows::at(double y) {
  std::fill(values_.begin(), values_.end(), 0);
  for (RowOctave& octave : octaves_) {
    const double scaled = y * octave.lattice.down;
    const auto row = static_cast<int>(std::floor(scaled));
    if (const std::optional<int> before = std::exchange(octave.cellRow, row); before != row) {
      std::swap(octave.upper, octave.lower);  // A step up or down keeps one of the edges.
      if (before != row - 1) traceEdge(octave.lattice, row, octave.upper);
      if (before != row + 1) traceEdge(octave.lattice, row + 1, octave.lower);
    }
    const double down = ease(scaled - row);
    const double strength = octave.strength;
    for (std::size_t x = 0; x < values_.size(); ++x)
      values_[x] += strength * interpolate(octave.upper[x], octave.lower[x], down);
  }
  for (double& value : values_) value /= totalStrength_;
  return values_;
}

CellularNoise::CellularNoise(std::uint64_t seed, int count)
    : lattice_{scramble(seed), count, count}, sites_(count + 2) {}

void CellularNoise::placeSitesAround(int cellRow) {
  for (int column = 0; column < std::ssize(sites_); ++column) {
    for (int row = 0; row < 3; ++row) {
      const Cell corner{column - 1, cellRow + row - 1};
      sites_[column][row] = {{corner.x + 0.15 + 0.7 * lattice_.valueAt(corner, 0),
                              corner.y + 0.15 + 0.7 * lattice_.valueAt(corner, 1)},
                             lattice_.valueAt(corner, 2)};
    }
  }
}

CellularPoint CellularNoise::at(Vec2 point) {
  const Vec2 scaled{point.x * lattice_.across, point.y * lattice_.down};
  const Cell middle{static_cast<int>(scaled.x), static_cast<int>(scaled.y)};
  if (std::exchange(cellRow_, middle.y) != middle.y) placeSitesAround(middle.y);
  const auto siteOf = [&](int i) -> const Site& { return sites_[middle.x + i % 3][i / 3]; };
  std::array<Vec2, 9> towards;
  std::array<double, 9> squares{};
  int own = 0;
  for (int i = 0; i < 9; ++i) {
    towards[i] = siteOf(i).place - scaled;
    squares[i] = dot(towards[i], towards[i]);
    if (squares[i] < squares[own]) own = i;
  }
  CellularPoint found{.random = siteOf(own).random, .border = 1};
  for (int i = 0; i < 9; ++i) {
    // The border with this site is lead / |apart| away. Most are clearly too far to need the root.
    constexpr double kRounding = 1e-9;
    const Vec2 apart = towards[i] - towards[own];
    const double lead = (squares[i] - squares[own]) / 2;
    if (i == own || lead * lead > found.border * found.border * dot(apart, apart) + kRounding)
      continue;
    const Vec2 outward = normalized(apart);
    const double border = dot((towards[own] + towards[i]) / 2, outward);
    if (border < found.border) found = {found.random, border, outward};
  }
  return found;
}

}  // namespace gridcast::internal
