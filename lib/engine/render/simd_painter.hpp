#pragma once

#include <array>
#include <cstdint>

#include "base/simd/target.hpp"
#include "engine/render/band_rows.hpp"
#include "engine/render/batches.hpp"
#include "engine/render/planes.hpp"

namespace gridcast::internal {

/// One section of a frame, ready for the SIMD painter.
struct Section {
  Batches batches;
  BatchLights lights;
};

/// Scratch memory for the planes other than the colour, where a section and a band cross.
struct alignas(64) SurfaceTile {
  using Words = std::array<std::array<std::uint32_t, kSectionWidth>, kBandRows>;
  Words depth;
  Words ids;
  Words marks;  ///< The kind in the lowest byte, and the face in the next.
};

/// The steps from spans to RGB bytes. reference_painter.hpp says what each does.
struct Painter {
  Simd target;  ///< What these functions were really compiled for.
  void (*paint)(const Section& section, BandRows& shared, const Band& band);
  void (*accumulate)(const Color* row, int width, ChannelSums sums);
  void (*average)(ChannelSums sums, int factor, int width, Color* row);
  void (*pack)(const Band& band, const Plane<std::uint8_t>& rgb);

  /// As `fillSurfacePlanes`, for a frame without supersampling. The reference painter has none.
  void (*survey)(const Batches& batches, BandRows& shared, Rows rows, Columns columns,
                 const Planes& planes, SurfaceTile& tile);
};

/// `target` must be one of `supportedSimd()`, other than the reference.
Painter simdPainter(Simd target);

}  // namespace gridcast::internal
