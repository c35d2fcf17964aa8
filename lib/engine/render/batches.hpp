#pragma once

#include <array>
#include <vector>

#include "engine/render/frame.hpp"
#include "engine/render/texture_masks.hpp"

namespace gridcast::internal {

/// Opaque spans replace what is in a pixel, and blended ones are then laid over it.
enum class Pass : std::uint8_t { Opaque, Blended };

/// Like spans from a group of neighbouring columns, at most one from each. They have one texture,
/// except that short upright ones mix under the nearest filter: a small frame is full of those.
struct Batch {
  int x = 0;                       ///< The group's first column.
  Rows rows;                       ///< All that any of its spans cover.
  TextureId texture = kNoTexture;  ///< None if its spans are tiled.
  SurfaceKind kind = SurfaceKind::Sky;
  Orientation orientation = Orientation::Upright;
  Pass pass = Pass::Opaque;
  bool isMixed = false;  ///< Some spans have other textures, of the same size.
  std::uint32_t mapping =
      0;  ///< The index of its upright lanes, its level lanes or its first mask list.
  std::uint32_t follower = 0;  ///< The batch for a column's next span, while they are grouped.
  double height = 0;
};

// The spans of a Batch, with one array a field, ready to load as vectors.

struct alignas(64) CoverLanes {
  CoverLanes();

  Lanes<std::int16_t> top{};
  Lanes<std::int16_t> bottom{};  ///< 0 in a lane with no span.
  Lanes<std::uint32_t> spans;    ///< Among the section's. Not set in a lane with no span.
};

/// Only the lanes that have a span are set.
struct alignas(64) UprightLanes {
  UprightLanes();

  Lanes<float> u, vAtHorizon, vPerRow, vAtTop;
  Lanes<std::uint32_t> fog;
};

/// What the filters other than the nearest need besides, in the same way.
struct alignas(64) FootprintLanes {
  FootprintLanes();

  Lanes<float> footprint, uPerColumn;
  Lanes<float> recession;  ///< Only for the crisp filter.
};

/// These depend only on the group and on the size of the texture, so batches share them.
struct alignas(64) LevelLanes {
  LevelLanes();

  Lanes<float> uPerDepth, vPerDepth, texelsAlong, texelsAcross;
  Lanes<float> uSpacing, vSpacing;  ///< Only for the crisp filter.
};

/// The spans of one section, regrouped for the SIMD painter. Painting them in order gives it.
class Batches {
 public:
  void regroup(const Frame& frame, Columns section);

  [[nodiscard]] std::span<const Batch> all() const { return batches_; }

  /// The indices of those that have rows in a band, in order.
  [[nodiscard]] std::span<const std::uint32_t> inBand(int band) const {
    return {byBand_.data() + bandStarts_[band], byBand_.data() + bandStarts_[band + 1]};
  }
  [[nodiscard]] std::size_t indexOf(const Batch& batch) const { return &batch - batches_.data(); }
  [[nodiscard]] const CoverLanes& cover(const Batch& batch) const {
    return covers_[indexOf(batch)];
  }

  /// Null in a lane with no span.
  [[nodiscard]] const Span* spanOf(const Batch& batch, int lane) const {
    return cover(batch).bottom[lane] > 0 ? spans_ + cover(batch).spans[lane] : nullptr;
  }
  [[nodiscard]] const FootprintLanes& footprints(const Batch& batch) const {
    return footprints_[batch.mapping];
  }
  [[nodiscard]] const UprightLanes& upright(const Batch& batch) const {
    return uprights_[batch.mapping];
  }
  [[nodiscard]] const LevelLanes& level(const Batch& batch) const { return levels_[batch.mapping]; }
  [[nodiscard]] const LevelLanes& level(const TextureMask& mask) const {
    return levels_[mask.levelLanes];
  }

  [[nodiscard]] const TextureMasks& masks() const { return masks_; }

  /// Null if a batch of tiled spans shows nothing in that band.
  [[nodiscard]] const TextureMask* firstMask(const Batch& batch, int band) const {
    return masks_.firstIn(batch.mapping + band - batch.rows.top / kBandRows);
  }

 private:
  class Grouper;

  void listByBand(int height);

  const Span* spans_ = nullptr;
  std::vector<Batch> batches_;
  std::vector<CoverLanes> covers_;
  std::vector<UprightLanes> uprights_;
  std::vector<FootprintLanes> footprints_;
  std::vector<LevelLanes> levels_;
  TextureMasks masks_;
  std::vector<std::uint32_t> byBand_;
  std::vector<std::uint32_t> bandStarts_;
  std::vector<Size> levelSizes_;  ///< What the newest level lanes, those of this group, are for.
};

}  // namespace gridcast::internal
