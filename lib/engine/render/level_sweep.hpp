#pragma once

#include <algorithm>
#include <array>
#include <span>
#include <utility>

#include "engine/geometry/geometry.hpp"
#include "engine/render/camera.hpp"
#include "engine/render/cell_trail.hpp"
#include "engine/render/row_set.hpp"

namespace gridcast::internal {

/// Some rows of a level that show one texture.
struct LevelRun {
  Rows rows;
  TextureId texture;
};

/// Follows the floor or the ceiling outwards along a column's ray, one run of like cells at a time.
class LevelSweep {
 public:
  LevelSweep(const Geometry& geometry, const Camera& camera, CellTrail& trail, SurfaceKind kind)
      : camera_(camera),
        trail_(trail),
        kind_(kind),
        textureOf_(kind == SurfaceKind::Floor ? &Tile::floor : &Tile::ceiling),
        startTexture_(trail.firstTile().*textureOf_),
        startHeight_(kind == SurfaceKind::Floor ? trail.firstTile().floorHeight
                                                : geometry.roofOf(trail.firstTile())),
        startEdge_(camera.nearestRowOf(startHeight_)),
        horizonRow_(camera.rowAt(camera.horizon())) {
    const World& world = geometry.world();
    varies_ = std::any_of(world.tiles.begin(), world.tiles.end(), [&](const Tile& tile) {
      return tile.*textureOf_ != world.outside.*textureOf_;
    });
  }

  /// Whether cells differ. Only then does it need the trail.
  [[nodiscard]] bool varies() const { return varies_; }
  [[nodiscard]] SurfaceKind kind() const { return kind_; }
  [[nodiscard]] double height() const { return height_; }
  [[nodiscard]] TextureId texture() const { return texture_; }

  void begin() {
    height_ = startHeight_;
    edge_ = startEdge_;
    texture_ = startTexture_;
    passed_ = 0;
  }

  /// Goes on at another height from `depth`, which it has advanced to.
  void stepTo(double height, double depth) {
    height_ = height;
    edge_ = camera_.rowAt(height, depth);
  }

  /// Passes `claim` the runs that lie nearer than `depth`, which may be infinite. They come from
  /// near to far, several at a time, and those of one call leave no rows between them.
  template <class Claim>
  void advanceTo(double depth, const RowSet& unclaimed, Claim claim) {
    bool hasMore = varies_;
    while (hasMore && unclaimed.overlaps(camera_.rowsOutwards(height_, edge_, horizonRow_)))
      hasMore = passCells(depth, claim);
    const int row = camera_.rowAt(height_, depth);
    const LevelRun last{camera_.rowsOutwards(height_, edge_, row), texture_};
    if (last.rows.empty()) return;
    edge_ = row;
    if (texture_ != kNoTexture) claim(std::span(&last, 1));
  }

 private:
  /// Returns whether more cells may lie nearer than `depth`.
  template <class Claim>
  [[gnu::noinline, gnu::flatten]] bool passCells(double depth, Claim claim) {
    const std::span<const CellTrail::Step> steps = trail_.from(passed_, depth);
    // Copies, which the compiler can keep in registers.
    const Camera camera = camera_;
    const double height = height_;
    TextureId texture = texture_;
    int edge = edge_;

    std::array<LevelRun, CellTrail::kStretch> runs;
    std::size_t count = 0;
    std::size_t passed = 0;
    for (; passed < steps.size() && steps[passed].depth < depth; ++passed) {
      const TextureId ended = std::exchange(texture, steps[passed].tile->*textureOf_);
      if (ended == texture || steps[passed].depth <= 0) continue;
      const int row = camera.rowAt(height, steps[passed].depth);
      const Rows rows = camera.rowsOutwards(height, edge, row);
      if (rows.empty()) continue;
      edge = row;
      if (ended != kNoTexture) {
        runs[count++] = {rows, ended};
      } else if (count > 0) {
        claim(std::span(runs).first(std::exchange(count, 0)));
      }
    }
    if (count > 0) claim(std::span(runs).first(count));
    texture_ = texture;
    edge_ = edge;
    passed_ += passed;
    return passed == CellTrail::kStretch;
  }

  const Camera& camera_;
  CellTrail& trail_;
  SurfaceKind kind_;
  TextureId Tile::*textureOf_;
  TextureId startTexture_;
  double startHeight_;
  int startEdge_;
  int horizonRow_;
  bool varies_;

  std::size_t passed_ = 0;  ///< Of the trail's steps.
  TextureId texture_ = kNoTexture;
  double height_ = 0;
  int edge_ = 0;  ///< The rows between this and the frame's border are done.
};

}  // namespace gridcast::internal
