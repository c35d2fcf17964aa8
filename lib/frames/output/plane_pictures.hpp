#pragma once

#include "engine/render/planes.hpp"

namespace gridcast::internal {

// Pictures to look at, not to compute with.
Bitmap depthPicture(const Surfaces& surfaces, double wallHeight);
Bitmap labelPicture(const Surfaces& surfaces);
Bitmap idPicture(const Surfaces& surfaces);

}  // namespace gridcast::internal
