#include "testing/explain/tally.hpp"

#include <algorithm>
#include <numeric>

namespace gridcast::internal {

/// Run by run of pixels that show one surface.
void Tally::addRow(int y, const std::uint8_t* changed, const std::uint8_t* moved) {
  const SurfaceKind* kinds = &surfaces_.kinds.at(0, y);
  const std::int32_t* ids = &surfaces_.ids.at(0, y);
  const Face* faces = &surfaces_.faces.at(0, y);
  const bool crossesMinimap = y >= inset_.y && y < inset_.y + inset_.height;
  for (int start = 0, end = 0; start < surfaces_.ids.width(); start = end) {
    const bool isMinimap = crossesMinimap && start >= inset_.x && start < inset_.x + inset_.width;
    const int limit = crossesMinimap && start < inset_.x ? inset_.x : surfaces_.ids.width();
    end = isMinimap ? inset_.x + inset_.width : start + 1;
    while (!isMinimap && end < limit && ids[end] == ids[start] && kinds[end] == kinds[start] &&
           faces[end] == faces[start])
      ++end;
    const int pixels = std::accumulate(changed + start, changed + end, 0);
    if (pixels == 0) continue;
    Change& change =
        changeOf(isMinimap ? std::nullopt : std::optional(kinds[start]), ids[start], faces[start]);
    change.pixels += pixels;
    change.moved += std::accumulate(moved + start, moved + end, 0);
  }
}

void Tally::finish(Diagnosis& diagnosis) {
  std::vector<Change>& changes = diagnosis.explanation.changes;
  for (const auto& entry : changes_) changes.push_back(entry.second);
  std::stable_sort(changes.begin(), changes.end(),
                   [](const Change& a, const Change& b) { return a.pixels > b.pixels; });
  diagnosis.cells = std::move(cells_);
}

Change& Tally::changeOf(std::optional<SurfaceKind> kind, int id, Face face) {
  Change change{kind};
  if (kind == SurfaceKind::Sprite) {
    change.sprite = id;
    cells_.insert(world_.cellAt(subject_.shot.placementOf(id, world_.sprites[id]).position));
  } else if (kind && id >= 0) {
    cells_.insert(world_.cellOf(id));
  }
  if (kind == SurfaceKind::Wall || kind == SurfaceKind::Door) {
    change.cell = world_.cellOf(id);
    change.face = face;
  }
  return changes_.try_emplace({kind, change.cell, change.face, change.sprite}, change)
      .first->second;
}

}  // namespace gridcast::internal
