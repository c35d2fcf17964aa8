#pragma once

#include <array>
#include <vector>

#include "render/band.hpp"
#include "render/frame.hpp"

namespace gridcast::internal {

/// Opaque spans replace what is in a pixel, and blended ones are then laid over it.
enum class Pass : std::uint8_t { Opaque, Blended };

/// Spans of one texture from a group of neighbouring columns, at most one from each.
struct Batch {
  int x = 0;  ///< The group's first column.
  Rows rows;  ///< All that any of its spans cover.
  TextureId texture = kNoTexture;
  SurfaceKind kind = SurfaceKind::Sky;
  Stance stance = Stance::Upright;
  Pass pass = Pass::Opaque;
  double height = 0;
};

/// The spans of a Batch with one array a field, ready to load as vectors.
struct alignas(64) BatchLanes {
  template <class T>
  using Lanes = std::array<T, kGroupWidth>;

  struct Upright {
    Lanes<float> u, vAtHorizon, vPerRow, vAtTop, footprint;
    Lanes<std::uint32_t> fog;
  };
  struct Level {
    Lanes<float> uPerDepth, vPerDepth, texelsAlong, texelsAcross;
  };

  Lanes<std::int32_t> top;
  Lanes<std::int32_t> bottom;  ///< 0 in a lane with no span.
  Upright upright;
  Level level;
};

/// A frame's spans, regrouped for the SIMD painter. Painting them in order gives the frame.
class Batches {
 public:
  void regroup(const Frame& frame);

  [[nodiscard]] std::size_t size() const { return batches_.size(); }
  [[nodiscard]] const Batch& batch(std::size_t i) const { return batches_[i]; }
  [[nodiscard]] const BatchLanes& lanes(std::size_t i) const { return lanes_[i]; }

 private:
  /// The first batch from `earliest` on that has room for column `x` of a span, or else a new one.
  std::size_t batchFor(const Span& span, int x, Pass pass, std::size_t earliest);
  void put(const Frame& frame, const Span& span, int x, std::size_t batch);

  // Apart, so that a band can skip a batch without touching its lanes.
  std::vector<Batch> batches_;
  std::vector<BatchLanes> lanes_;
};

}  // namespace gridcast::internal
