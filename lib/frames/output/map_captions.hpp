#pragma once

#include "engine/render/overhead.hpp"

namespace gridcast::internal {

/// Marks a path at round times, with their seconds. `picture` is a copy of the overhead's.
void drawTimes(Bitmap& picture, const Overhead& overhead, const CameraPath& path);

/// What `withCoordinates` adds to the width and to the height.
constexpr int kCoordinateMargin = 32;

/// The picture of a whole map, with column numbers above it and row numbers to its left.
Bitmap withCoordinates(const Bitmap& picture, Size cells);

}  // namespace gridcast::internal
