#pragma once

#include <algorithm>
#include <optional>

#include "engine/geometry/geometry.hpp"
#include "engine/render/camera.hpp"
#include "engine/render/row_set.hpp"
#include "engine/render/span.hpp"

namespace gridcast::internal {

/// Follows the floor or the ceiling outwards along a column's ray, one run of like cells at a time.
class LevelSweep {
 public:
  LevelSweep(const Geometry& geometry, const Camera& camera, SurfaceKind kind)
      : world_(geometry.world()),
        camera_(camera),
        kind_(kind),
        start_(world_.cellAt(camera.pose().position)),
        startTexture_(textureOf(world_.tileAt(start_))),
        startHeight_(kind == SurfaceKind::Floor ? world_.tileAt(start_).floorHeight
                                                : geometry.roofOf(world_.tileAt(start_))),
        horizonRow_(camera.rowAt(camera.horizon())),
        varies_(std::any_of(world_.tiles.begin(), world_.tiles.end(), [this](const Tile& tile) {
          return textureOf(tile) != textureOf(world_.outside);
        })) {}

  void begin(const Ray& ray, double depthPerStep) {
    height_ = startHeight_;
    edge_ = camera_.nearestRowOf(height_);
    depthPerStep_ = depthPerStep;
    texture_ = startTexture_;
    if (varies_) walk_.emplace(ray, start_, world_.cellSize);
  }

  [[nodiscard]] double height() const { return height_; }

  /// Goes on at another height from `depth`, which it has advanced to.
  void stepTo(double height, double depth) {
    height_ = height;
    edge_ = camera_.rowAt(height, depth);
  }

  /// Passes `claim` the spans that lie nearer than `depth`, which may be infinite.
  template <class Claim>
  void advanceTo(double depth, const RowSet& unclaimed, Claim claim) {
    while (walk_ && walk_->exit() * depthPerStep_ < depth &&
           unclaimed.overlaps(rowsTo(horizonRow_))) {
      const Crossing crossing = walk_->next();
      if (crossing.grazing) continue;
      const TextureId next = textureOf(world_.tileAt(crossing.cell));
      if (next != texture_ && crossing.steps > 0) endRun(crossing.steps * depthPerStep_, claim);
      texture_ = next;
      if (!world_.contains(crossing.cell)) walk_.reset();
    }
    endRun(depth, claim);
  }

 private:
  [[nodiscard]] TextureId textureOf(const Tile& tile) const {
    return kind_ == SurfaceKind::Floor ? tile.floor : tile.ceiling;
  }

  [[nodiscard]] Rows rowsTo(int row) const { return camera_.rowsOutwards(height_, edge_, row); }

  template <class Claim>
  void endRun(double depth, Claim claim) {
    const int row = camera_.rowAt(height_, depth);
    const Rows rows = rowsTo(row);
    if (rows.empty()) return;
    edge_ = row;
    if (texture_ == kNoTexture) return;
    claim(Span{.rows = rows,
               .kind = kind_,
               .orientation = Orientation::Level,
               .texture = texture_,
               .height = height_});
  }

  const World& world_;
  const Camera& camera_;
  SurfaceKind kind_;
  Cell start_;
  TextureId startTexture_;
  double startHeight_;
  int horizonRow_;
  bool varies_;

  std::optional<GridWalk> walk_;  ///< Only where cells differ, to save time in other scenes.
  double depthPerStep_ = 1;
  TextureId texture_ = kNoTexture;
  double height_ = 0;
  int edge_ = 0;  ///< The rows between this and the frame's border are done.
};

}  // namespace gridcast::internal
