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
  int top;
  int bottom;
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
    const Rows rows = camera_.rowsOutwards(height_, edge_, row);
    if (rows.empty()) return;
    edge_ = row;
    const LevelRun last{rows.top, rows.bottom, texture_};
    if (texture_ != kNoTexture) claim(std::span(&last, 1));
  }

 private:
  /// Returns whether more cells may lie nearer than `depth`.
  template <class Claim>
  [[gnu::noinline, gnu::flatten]] bool passCells(double depth, Claim claim) {
    const std::span<const CellTrail::Step> steps = trail_.from(passed_, depth);
    // Three loops, so that no branch waits for a division.
    std::array<double, CellTrail::kStretch> depths;
    std::array<TextureId, CellTrail::kStretch> textures;
    std::size_t ends = 0;
    std::size_t passed = 0;
    TextureId texture = texture_;
    for (; passed < steps.size() && steps[passed].depth < depth; ++passed) {
      depths[ends] = steps[passed].depth;
      textures[ends] = std::exchange(texture, steps[passed].tile->*textureOf_);
      ends += textures[ends] != texture && depths[ends] > 0 ? 1 : 0;
    }
    texture_ = texture;
    passed_ += passed;

    std::array<int, CellTrail::kStretch> edges;
    for (std::size_t i = 0; i < ends; ++i) edges[i] = camera_.rowAt(height_, depths[i]);
    claimRuns(std::span(edges).first(ends), textures.data(), claim);
    return passed == CellTrail::kStretch;
  }

  /// Each texture runs on to its edge.
  template <class Claim>
  void claimRuns(std::span<const int> edges, const TextureId* textures, Claim claim) {
    const bool isBelow = height_ < camera_.pose().z;
    std::array<LevelRun, CellTrail::kStretch> runs;
    std::size_t count = 0;
    int edge = edge_;
    for (std::size_t i = 0; i < edges.size(); ++i) {
      if (isBelow ? edges[i] >= edge : edges[i] <= edge) continue;
      const int near = std::exchange(edge, edges[i]);
      if (textures[i] == kNoTexture) {
        if (count > 0) claim(std::span(runs).first(std::exchange(count, 0)));
      } else if (count > 0 && runs[count - 1].texture == textures[i]) {
        // The cells between them were too far off to get a row.
        (isBelow ? runs[count - 1].top : runs[count - 1].bottom) = edge;
      } else {
        runs[count++] = {std::min(near, edge), std::max(near, edge), textures[i]};
      }
    }
    edge_ = edge;
    if (count > 0) claim(std::span(runs).first(count));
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
