#pragma once

#include "base/core/raster.hpp"

namespace gridcast::internal {

// What color.hpp does to one colour, for a whole bitmap.

void shade(Bitmap& bitmap, double factor, Rounding rounding);
void premultiply(Bitmap& bitmap);
void makeOpaque(Bitmap& bitmap);

/// Takes away the alpha of one opaque colour.
void makeClear(Bitmap& bitmap, Color key);

}  // namespace gridcast::internal
