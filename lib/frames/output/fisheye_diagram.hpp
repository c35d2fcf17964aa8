#pragma once

#include "base/core/raster.hpp"

namespace gridcast::internal {

/// A camera and a flat wall from above, twice: with the lengths of the rays, and with their depths.
/// Each half also shows where its measure makes the wall seem to be.
Bitmap drawFisheyeDiagram(int width, double fov);

}  // namespace gridcast::internal
