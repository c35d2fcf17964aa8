#pragma once

#include "engine/render/frame.hpp"
#include "engine/render/planes.hpp"

namespace gridcast::internal {

/// Fills some rows of every plane but the colour, from the spans that the colours come from.
void fillSurfacePlanes(const Frame& frame, Rows rows, const Planes& planes);

}  // namespace gridcast::internal
