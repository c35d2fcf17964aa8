#pragma once

#include <cstddef>
#include <cstdint>

#include "engine/world/world.hpp"
#include "imaging/image/image.hpp"

namespace gridcast::internal {

/// The caller's memory for one thing about each pixel. A plane without memory is not worked out.
template <class T>
struct Plane {
  T* first = nullptr;
  std::size_t stride = 0;  ///< In values, from one row to the next.
  int top = 0;             ///< The row of the picture that `first` begins.

  explicit operator bool() const { return first != nullptr; }
  [[nodiscard]] T* row(int y) const { return first + (y - top) * stride; }
};

template <class T>
Plane<T> planeOf(Raster<T>& raster) {
  return {raster.values().data(), static_cast<std::size_t>(raster.width())};
}

/// The image must be RGB.
inline Plane<std::uint8_t> planeOf(Image& image) { return {image.row(0), image.rowBytes()}; }

/// All but the colour describe the nearest surface that is at least half opaque.
struct Planes {
  Plane<std::uint8_t> color;  ///< Red, green and blue.
  Plane<float> depth;  ///< The true depth, whatever the fisheye strategy; infinite for the sky.
  Plane<SurfaceKind> labels;
  Plane<std::int32_t> ids;  ///< The cell, the sprite, or -1.
  Plane<Face> faces;        ///< Meaningful for walls and doors.
};

/// Memory for every plane but the colour.
struct Surfaces {
  Surfaces() = default;
  explicit Surfaces(Size size) : depth(size), kinds(size), ids(size), faces(size) {}

  [[nodiscard]] Planes planes() {
    return {{}, planeOf(depth), planeOf(kinds), planeOf(ids), planeOf(faces)};
  }

  Raster<float> depth;
  Raster<SurfaceKind> kinds;
  Raster<std::int32_t> ids;
  Raster<Face> faces;
};

}  // namespace gridcast::internal
