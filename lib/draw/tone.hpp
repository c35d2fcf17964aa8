#pragma once

#include "core/raster.hpp"

namespace gridcast::internal {

// What color.hpp does to one colour, for a whole bitmap.

void shade(Bitmap& bitmap, double factor);
void premultiply(Bitmap& bitmap);
void makeOpaque(Bitmap& bitmap);

}  // namespace gridcast::internal
