#include "testing/explain/tally.hpp"

#include <algorithm>
#include <map>
#include <tuple>

#include "imaging/compare/row_delta.hpp"

namespace gridcast::internal {

void Tally::addRow(int y, const std::uint8_t* changed, const std::uint8_t* moved) {
  const auto count = [](const std::uint8_t* marks, int left, int right) {
    return left < right ? countMarks({marks + left, marks + right}) : 0;
  };
  const bool crossesMinimap = y >= inset_.y && y < inset_.y + inset_.height;
  const Columns minimap = crossesMinimap ? Columns{inset_.x, inset_.x + inset_.width} : Columns{};
  minimap_.pixels += count(changed, minimap.left, minimap.right);
  minimap_.moved += count(moved, minimap.left, minimap.right);
  for (const SurfaceRun& run : surfaces_.row(y)) {
    const auto countUncovered = [&](const std::uint8_t* marks) {
      const auto [left, right] = run.columns;
      return count(marks, left, std::min(right, minimap.left)) +
             count(marks, std::max(left, minimap.right), right);
    };
    const int pixels = countUncovered(changed);
    if (pixels == 0) continue;
    Counts& counts = bySurface_[run.surface];
    counts.pixels += pixels;
    counts.moved += countUncovered(moved);
  }
}

std::optional<Cell> Tally::cellOf(Surface surface) const {
  const World& world = subject_.scene().world;
  if (surface.kind == SurfaceKind::Sprite)
    return world.cellAt(subject_.shot.placementOf(surface.id, world.sprites[surface.id]).position);
  return surface.id < 0 ? std::nullopt : std::optional(world.cellOf(surface.id));
}

void Tally::finish(Diagnosis& diagnosis) const {
  using Key = std::tuple<std::optional<SurfaceKind>, std::optional<Cell>, std::optional<Face>,
                         std::optional<int>>;
  std::map<Key, Change> merged;
  const auto add = [&](const Change& place, Counts counts) {
    Change& change =
        merged.try_emplace({place.kind, place.cell, place.face, place.sprite}, place).first->second;
    change.pixels += counts.pixels;
    change.moved += counts.moved;
  };
  if (minimap_.pixels > 0) add({}, minimap_);
  for (const auto& [surface, counts] : bySurface_) {
    if (const auto cell = cellOf(surface)) diagnosis.cells.insert(*cell);
    Change place{surface.kind};
    if (surface.kind == SurfaceKind::Sprite) place.sprite = surface.id;
    if (surface.kind == SurfaceKind::Wall || surface.kind == SurfaceKind::Door) {
      place.cell = subject_.scene().world.cellOf(surface.id);
      place.face = surface.face;
    }
    add(place, counts);
  }
  std::vector<Change>& changes = diagnosis.explanation.changes;
  for (const auto& entry : merged) changes.push_back(entry.second);
  std::stable_sort(changes.begin(), changes.end(),
                   [](const Change& a, const Change& b) { return a.pixels > b.pixels; });
}

}  // namespace gridcast::internal
