#pragma once

#include <algorithm>
#include <optional>

#include "render/camera.hpp"
#include "render/grid_walk.hpp"
#include "render/row_set.hpp"
#include "render/span.hpp"

namespace gridcast {

/// Follows the floor or the ceiling outwards along a column's ray, one run of like cells at a time.
class LevelSweep {
 public:
  LevelSweep(const World& world, const Camera& camera, SurfaceKind kind)
      : world_(world),
        camera_(camera),
        kind_(kind),
        textureOf_(kind == SurfaceKind::Floor ? &Tile::floor : &Tile::ceiling),
        height_(kind == SurfaceKind::Floor ? 0 : world.wallHeight),
        seenFromAbove_(camera.pose().z > height_),
        horizonRow_(camera.rowAt(camera.horizon())),
        start_(world.cellAt(camera.pose().position)),
        varies_(std::any_of(world.tiles.begin(), world.tiles.end(), [&](const Tile& tile) {
          return tile.*textureOf_ != world.outside.*textureOf_;
        })) {}

  void begin(const Ray& ray, double depthPerStep) {
    const bool edgeOn = camera_.pose().z == height_;
    edge_ = edgeOn ? horizonRow_ : seenFromAbove_ ? camera_.table().size().height : 0;
    depthPerStep_ = depthPerStep;
    texture_ = world_.tileAt(start_).*textureOf_;
    if (varies_) walk_.emplace(ray, start_, world_.cellSize);
  }

  /// Passes `claim` the spans that lie nearer than `depth`, which may be infinite.
  template <class Claim>
  void advanceTo(double depth, const RowSet& unclaimed, Claim claim) {
    while (walk_ && walk_->exit() * depthPerStep_ < depth &&
           unclaimed.overlaps(rowsTo(horizonRow_))) {
      const Crossing crossing = walk_->next();
      if (crossing.grazing) continue;
      const TextureId next = world_.tileAt(crossing.cell).*textureOf_;
      if (next != texture_ && crossing.steps > 0) endRun(crossing.steps * depthPerStep_, claim);
      texture_ = next;
      if (!world_.contains(crossing.cell)) walk_.reset();
    }
    endRun(depth, claim);
  }

 private:
  [[nodiscard]] Rows rowsTo(int row) const {
    return seenFromAbove_ ? Rows{row, edge_} : Rows{edge_, row};
  }

  template <class Claim>
  void endRun(double depth, Claim claim) {
    const int row = camera_.rowAt(height_, depth);
    const Rows rows = rowsTo(row);
    if (rows.empty()) return;
    edge_ = row;
    if (texture_ == kNoTexture) return;
    claim(Span{.rows = rows, .kind = kind_, .level = true, .texture = texture_, .height = height_});
  }

  const World& world_;
  const Camera& camera_;
  SurfaceKind kind_;
  TextureId Tile::*textureOf_;
  double height_;
  bool seenFromAbove_;
  int horizonRow_;
  Cell start_;
  bool varies_;

  std::optional<GridWalk> walk_;  ///< Only where cells differ, so that other scenes do not pay.
  double depthPerStep_ = 1;
  TextureId texture_ = kNoTexture;
  int edge_ = 0;  ///< The rows between this and the frame's border are done.
};

}  // namespace gridcast
