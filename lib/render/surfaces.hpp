#pragma once

#include "render/frame.hpp"

namespace gridcast {

/// What lies behind each pixel of a picture: the nearest surface that is at least half opaque.
struct Surfaces {
  Raster<float> depth;  ///< The true depth, whatever the fisheye strategy; infinite for the sky.
  Raster<SurfaceKind> kinds;
  Raster<Face> faces;        ///< Meaningful for walls and doors.
  Raster<std::int32_t> ids;  ///< The cell, the sprite, or -1.
};

/// Reads them from the spans that the colours come from, reusing the memory of `surfaces`.
void surveySurfaces(const Frame& frame, Surfaces& surfaces);

// Pictures to look at, not to compute with.
Bitmap depthPicture(const Surfaces& surfaces, double wallHeight);
Bitmap labelPicture(const Surfaces& surfaces);
Bitmap idPicture(const Surfaces& surfaces);

}  // namespace gridcast
