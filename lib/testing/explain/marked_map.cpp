#include "testing/explain/marked_map.hpp"

#include <algorithm>

#include "base/core/trig.hpp"
#include "imaging/draw/shapes.hpp"

namespace gridcast::internal {
namespace {

constexpr int kLongestSide = 192;
constexpr int kLargestCell = 12;
constexpr Color kMark{255, 0, 255};

Color plainColorOf(const Tile& tile) {
  if (tile.structure == Structure::Open) return {40, 44, 52};
  return tile.structure == Structure::Wall ? Color{150, 156, 168} : Color{190, 140, 70};
}

Rect windowRound(const World& world, Cell camera, const std::set<Cell>& cells) {
  constexpr int kMargin = 4;
  Cell first = camera;
  Cell last = camera;
  for (const Cell cell : cells) {
    first = {std::min(first.x, cell.x), std::min(first.y, cell.y)};
    last = {std::max(last.x, cell.x), std::max(last.y, cell.y)};
  }
  first = {std::max(first.x - kMargin, 0), std::max(first.y - kMargin, 0)};
  last = {std::min(last.x + kMargin + 1, world.map.width()),
          std::min(last.y + kMargin + 1, world.map.height())};
  return {first.x, first.y, last.x - first.x, last.y - first.y};
}

void fill(Bitmap& picture, Rect area, Color color) {
  for (int y = area.y; y < area.y + area.height; ++y)
    std::fill_n(&picture.at(area.x, y), area.width, color);
}

}  // namespace

Image markedMap(const World& world, const Shot& shot, const std::set<Cell>& cells) {
  const Rect window = windowRound(world, world.cellAt(shot.pose.position), cells);
  const int longest = std::max(window.width, window.height);
  const int side = std::clamp(kLongestSide / longest, 1, kLargestCell);
  const int cellsInOne = longest / (4 * kLongestSide) + 1;
  const Size squares{(window.width - 1) / cellsInOne + 1, (window.height - 1) / cellsInOne + 1};
  Bitmap picture({squares.width * side, squares.height * side});
  for (int y = 0; y < squares.height; ++y) {
    for (int x = 0; x < squares.width; ++x)
      fill(picture, {x * side, y * side, side, side},
           plainColorOf(world.tileAt({window.x + x * cellsInOne, window.y + y * cellsInOne})));
  }
  for (const Cell cell : cells) {
    if (!world.contains(cell)) continue;
    const int left = (cell.x - window.x) / cellsInOne * side;
    const int top = (cell.y - window.y) / cellsInOne * side;
    fill(picture, {left, top, side, side}, kMark);
    if (side > 3)
      fill(picture, {left + 1, top + 1, side - 2, side - 2}, plainColorOf(world.tileAt(cell)));
  }
  const Vec2 eye = (shot.pose.position / world.cellSize - Vec2{1.0 * window.x, 1.0 * window.y}) *
                   side / cellsInOne;
  for (const double turn : {-shot.fov / 2, shot.fov / 2})
    drawLine(
        picture, eye,
        eye + normalized(unitVector(shot.pose.heading + turn) / world.cellSize) * 2 * kLargestCell,
        1, kWhite);
  drawDisc(picture, eye, 2.5, kWhite);
  return toImage(picture);
}

}  // namespace gridcast::internal
