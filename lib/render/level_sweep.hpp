#pragma once

#include <algorithm>
#include <optional>

#include "geometry/geometry.hpp"
#include "render/camera.hpp"
#include "render/row_set.hpp"
#include "render/span.hpp"

namespace gridcast::internal {

/// Follows the floor or the ceiling outwards along a column's ray, one run of like cells at a time.
class LevelSweep {
 public:
  LevelSweep(const Geometry& geometry, const Camera& camera, SurfaceKind kind)
      : geometry_(geometry),
        world_(geometry.world()),
        camera_(camera),
        kind_(kind),
        start_(world_.cellAt(camera.pose().position)),
        startLevel_(levelOf(world_.tileAt(start_))),
        seenFromAbove_(camera.pose().z > startLevel_.height),
        horizonRow_(camera.rowAt(camera.horizon())),
        varies_(std::any_of(world_.tiles.begin(), world_.tiles.end(), [this](const Tile& tile) {
          return levelOf(tile) != levelOf(world_.outside);
        })) {}

  void begin(const Ray& ray, double depthPerStep) {
    edge_ = seenFromAbove_ ? camera_.table().size().height : 0;
    if (camera_.pose().z == startLevel_.height)
      edge_ = horizonRow_;  // Seen edge on, it has no rows.
    depthPerStep_ = depthPerStep;
    level_ = startLevel_;
    if (varies_) walk_.emplace(ray, start_, world_.cellSize);
  }

  /// Passes `claim` the spans that lie nearer than `depth`, which may be infinite.
  template <class Claim>
  void advanceTo(double depth, const RowSet& unclaimed, Claim claim) {
    while (walk_ && walk_->exit() * depthPerStep_ < depth &&
           unclaimed.overlaps(rowsTo(horizonRow_))) {
      const Crossing crossing = walk_->next();
      if (crossing.grazing) continue;
      const Level next = levelOf(world_.tileAt(crossing.cell));
      if (next != level_ && crossing.steps > 0) endRun(crossing.steps * depthPerStep_, claim);
      level_ = next;
      if (!world_.contains(crossing.cell)) walk_.reset();
    }
    endRun(depth, claim);
  }

 private:
  [[nodiscard]] Level levelOf(const Tile& tile) const {
    return kind_ == SurfaceKind::Floor ? Geometry::floorOf(tile) : geometry_.ceilingOf(tile);
  }

  [[nodiscard]] Rows rowsTo(int row) const {
    return seenFromAbove_ ? Rows{row, edge_} : Rows{edge_, row};
  }

  template <class Claim>
  void endRun(double depth, Claim claim) {
    const int row = camera_.rowAt(level_.height, depth);
    const Rows rows = rowsTo(row);
    if (rows.empty()) return;
    edge_ = row;
    if (level_.texture == kNoTexture) return;
    claim(Span{.rows = rows,
               .kind = kind_,
               .stance = Stance::Level,
               .texture = level_.texture,
               .height = level_.height});
  }

  Geometry geometry_;
  const World& world_;
  const Camera& camera_;
  SurfaceKind kind_;
  Cell start_;
  Level startLevel_;
  bool seenFromAbove_;
  int horizonRow_;
  bool varies_;

  std::optional<GridWalk> walk_;  ///< Only where cells differ, so that other scenes do not pay.
  double depthPerStep_ = 1;
  Level level_;
  int edge_ = 0;  ///< The rows between this and the frame's border are done.
};

}  // namespace gridcast::internal
