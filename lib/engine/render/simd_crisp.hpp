#pragma once

#include "engine/render/simd_painter.hpp"

namespace gridcast::internal {

/// The SIMD painter's `paint` for a world with the crisp filter.
PaintSection crispPainter(Simd target);

}  // namespace gridcast::internal
