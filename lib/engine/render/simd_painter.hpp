#pragma once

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

using PaintSection = void (*)(const Section& section, BandRows& shared, const Band& band);

/// The steps from spans to RGB bytes. reference_painter.hpp says what each does.
struct Painter {
  Simd target;  ///< What these functions were really compiled for.
  PaintSection paint;
  void (*accumulate)(const Color* row, int width, ChannelSums sums);
  void (*average)(ChannelSums sums, int factor, int width, Color* row);
  void (*pack)(const Band& band, int pictureWidth, const Plane<std::uint8_t>& rgb);
};

/// `target` must be one of `supportedSimd()`, other than the reference.
Painter simdPainter(Simd target, Filter filter);

}  // namespace gridcast::internal
