#include "scenes/map/map_generator.hpp"

#include <algorithm>

#include "base/core/hash.hpp"

namespace gridcast::internal {
namespace {

constexpr char kWallSymbol = 'x';
constexpr char kOpenSymbol = '.';

/// A map of odd sides. The cells with two odd coordinates are its nodes, and are always open.
class MapCarver {
 public:
  MapCarver(Size nodes, std::uint64_t seed)
      : nodes_(nodes),
        random_(seed, RandomSequence::Use::Map),
        rows_(2 * nodes.height + 1, std::string(2 * nodes.width + 1, kWallSymbol)) {}

  /// A depth-first search, so that there is exactly one way between any two cells.
  void carveMaze() {
    std::vector<Cell> trail{{random_.below(nodes_.width), random_.below(nodes_.height)}};
    join(trail.back(), trail.back());
    while (!trail.empty()) {
      const Cell here = trail.back();
      std::array<Cell, 4> fresh;
      int count = 0;
      for (const Cell way : kNeighbourSteps) {
        const Cell next = here + way;
        if (nodes_.contains(next.x, next.y) && rows_[2 * next.y + 1][2 * next.x + 1] == kWallSymbol)
          fresh[count++] = next;
      }
      if (count == 0) {
        trail.pop_back();
      } else {
        join(here, trail.emplace_back(fresh[random_.below(count)]));
      }
    }
  }

  /// Cuts the longer side in two until each part is a room, and leaves a doorway in each cut.
  void carveRooms() {
    constexpr int kNarrowestRoom = 2;
    std::vector<Rect> parts{{0, 0, nodes_.width, nodes_.height}};
    while (!parts.empty()) {
      const Rect part = parts.back();
      parts.pop_back();
      const bool isWide = part.width >= part.height;
      const int longer = std::max(part.width, part.height);
      if (longer < 2 * kNarrowestRoom + random_.below(2)) {
        join({part.x, part.y}, {part.x + part.width - 1, part.y + part.height - 1});
        continue;
      }
      const int cut = kNarrowestRoom + random_.below(longer - 2 * kNarrowestRoom + 1);
      const int doorway = random_.below(std::min(part.width, part.height));
      if (isWide) {
        join({part.x + cut - 1, part.y + doorway}, {part.x + cut, part.y + doorway});
        parts.push_back({part.x, part.y, cut, part.height});
        parts.push_back({part.x + cut, part.y, part.width - cut, part.height});
      } else {
        join({part.x + doorway, part.y + cut - 1}, {part.x + doorway, part.y + cut});
        parts.push_back({part.x, part.y, part.width, cut});
        parts.push_back({part.x, part.y + cut, part.width, part.height - cut});
      }
    }
  }

  /// An even side gets its last inner wall twice as thick, doorways and all.
  std::vector<std::string> stretchedTo(Size size) && {
    const auto doubled = [](int side) { return std::max(1, side - 4); };
    if (size.width % 2 == 0) {
      for (std::string& row : rows_) row.insert(doubled(size.width), 1, row[doubled(size.width)]);
    }
    if (size.height % 2 == 0) {
      std::string copy = rows_[doubled(size.height)];
      rows_.insert(rows_.begin() + doubled(size.height), std::move(copy));
    }
    return std::move(rows_);
  }

 private:
  /// Opens the rectangle between two nodes.
  void join(Cell a, Cell b) {
    for (int y = 2 * std::min(a.y, b.y) + 1; y <= 2 * std::max(a.y, b.y) + 1; ++y)
      std::fill_n(&rows_[y][2 * std::min(a.x, b.x) + 1], 2 * std::abs(a.x - b.x) + 1, kOpenSymbol);
  }

  Size nodes_;
  RandomSequence random_;
  std::vector<std::string> rows_;
};

}  // namespace

std::vector<std::string> generateMap(MapKind kind, Size size, std::uint64_t seed) {
  MapCarver carver({(size.width - 1) / 2, (size.height - 1) / 2}, seed);
  if (kind == MapKind::Maze) {
    carver.carveMaze();
  } else {
    carver.carveRooms();
  }
  return std::move(carver).stretchedTo(size);
}

}  // namespace gridcast::internal
