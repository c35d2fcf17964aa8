#pragma once

#include <cstdint>
#include <span>

#include "base/core/names.hpp"
#include "base/core/raster.hpp"

namespace gridcast::internal {

enum class Gradient { Linear, Radial };
constexpr Names<2> namesOf(Gradient /*tag*/) { return {"linear", "radial"}; }

/// A linear gradient runs towards `angle`, in degrees clockwise from the right. A radial one runs
/// from the middle to the circle that touches the edges.
Bitmap drawGradient(Gradient gradient, Size size, std::span<const Color> stops, double angle);

/// One of the eight textures of a scene that names none.
Bitmap drawDefaultTexture(int index, std::uint64_t seed);
constexpr int kDefaultTextures = 8;

}  // namespace gridcast::internal
