#include "engine/motion/path_cursor.hpp"

#include <algorithm>

#include "engine/motion/shot_changes.hpp"

namespace gridcast::internal {
namespace {

/// The cell that holds a point, or the nearest of those just off the map.
Cell cellNear(const World& world, Vec2 point) {
  const Cell cell = world.cellAt(point);
  return {std::clamp(cell.x, -1, world.map.width()), std::clamp(cell.y, -1, world.map.height())};
}

/// Passes `visit` the entries of a sorted container from one key up to, but not with, another.
template <class Sorted, class Visit>
void forEachBetween(const Sorted& sorted, const typename Sorted::key_type& first,
                    const typename Sorted::key_type& end, Visit visit) {
  std::for_each(sorted.lower_bound(first), sorted.lower_bound(end), visit);
}

}  // namespace

Shot PathCursor::advance() {
  ++index_;
  Shot next = index_ == 0 ? path_.shotOf(0) : path_.changesBetween(index_ - 1, index_);
  for (const auto& [cell, slide] : next.pushes) {
    const auto entry = [home = cell](Vec2 by) {
      return std::pair(cellHolding(toVec2(home) + by), home);
    };
    if (const auto before = shot_.pushes.find(cell); before != shot_.pushes.end())
      walls_.erase(entry(before->second));
    walls_.insert(entry(slide));
  }
  for (const auto& [index, placement] : next.sprites) {
    if (!world_.sprites[index].isSolid) continue;
    if (const auto before = shot_.sprites.find(index); before != shot_.sprites.end())
      sprites_.erase({cellNear(world_, before->second.position), index});
    sprites_.emplace(cellNear(world_, placement.position), index);
    widestSprite_ = std::max(widestSprite_, world_.sprites[index].width);
  }
  return advanceTo(shot_, std::move(next));
}

void PathCursor::takeWalls(int x, int top, int bottom) {
  const Cell first{x, top};
  const Cell end{x, bottom + 1};
  forEachBetween(shot_.doors, first, end, [&](const auto& door) { nearby_.doors.insert(door); });
  forEachBetween(shot_.pushes, first, end, [&](const auto& push) { nearby_.pushes.insert(push); });
  forEachBetween(walls_, {first, {}}, {end, {}},
                 [&](const auto& wall) { nearby_.pushes.insert(*shot_.pushes.find(wall.second)); });
}

void PathCursor::takeSprite(int index) {
  if (const auto moved = shot_.sprites.find(index); moved != shot_.sprites.end())
    nearby_.sprites.insert(*moved);
  if (const auto shown = shot_.visibility.find(index); shown != shot_.visibility.end())
    nearby_.visibility.insert(*shown);
}

const Shot& PathCursor::shotWithin(const Box& box) {
  if (countThings(shot_) <= kFewThings) return shot_;
  nearby_ = {};
  const Vec2 margin = world_.cellSize + Vec2{widestSprite_, widestSprite_} / 2;
  const Cell first = cellNear(world_, box.least - margin);
  const Cell last = cellNear(world_, box.most + margin);
  for (int x = first.x; x <= last.x; ++x) {
    takeWalls(x, first.y, last.y);
    forEachBetween(sprites_, {{x, first.y}, 0}, {{x, last.y + 1}, 0},
                   [&](const auto& sprite) { takeSprite(sprite.second); });
  }
  world_.solidSprites.forEachNear(first, last, [&](int index) { takeSprite(index); });
  return nearby_;
}

}  // namespace gridcast::internal
