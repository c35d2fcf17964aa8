#include "testing/explain/coverage.hpp"

#include <numeric>

namespace gridcast::internal {
namespace {

/// Calls `visit(tile, count)` for each row of each tile that has marked pixels there.
template <class Visit>
void forEachMarkedRun(const Raster<std::uint8_t>& marks, int side, Visit visit) {
  for (int y = 0; y < marks.height(); ++y) {
    for (int x = 0; x < marks.width(); x += side) {
      const std::uint8_t* run = &marks.at(x, y);
      if (const int count = std::accumulate(run, run + std::min(side, marks.width() - x), 0))
        visit(Cell{x / side, y / side}, count);
    }
  }
}

}  // namespace

Coverage::Coverage(Size picture, const Raster<std::uint8_t>& marks)
    : side_(std::max(2, std::min(picture.width, picture.height) / 48)),
      tiles_({picture.width / side_ + 1, picture.height / side_ + 1}) {
  add(marks);
}

void Coverage::add(const Raster<std::uint8_t>& marks) {
  forEachMarkedRun(marks, side_, [&](Cell tile, int /*count*/) { tiles_.at(tile.x, tile.y) = 1; });
}

bool Coverage::bearsOut(const Coverage& other) const {
  int all = 0;
  int shared = 0;
  for (int y = 0; y < tiles_.height(); ++y) {
    for (int x = 0; x < tiles_.width(); ++x) {
      if (other.tiles_.at(x, y) == 0) continue;
      ++all;
      if (isNear({x, y})) ++shared;
    }
  }
  return shared > 0 && 5 * shared >= all;
}

std::int64_t Coverage::countBeyond(const Raster<std::uint8_t>& marks) const {
  std::int64_t beyond = 0;
  forEachMarkedRun(marks, side_, [&](Cell tile, int count) { beyond += isNear(tile) ? 0 : count; });
  return beyond;
}

bool Coverage::isNear(Cell tile) const {
  for (int y = tile.y - 1; y <= tile.y + 1; ++y) {
    for (int x = tile.x - 1; x <= tile.x + 1; ++x) {
      if (tiles_.size().contains(x, y) && tiles_.at(x, y) != 0) return true;
    }
  }
  return false;
}

}  // namespace gridcast::internal
