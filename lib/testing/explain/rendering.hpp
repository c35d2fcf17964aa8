#pragma once

#include "imaging/compare/compare.hpp"
#include "scenes/scene/scene.hpp"

namespace gridcast::internal {

/// A scene that might have been, and its picture.
struct Rendering {
  const Scene* scene;
  Shot shot;
  const Image* image;
};

/// Which of these cells show where two renderings differ, whose maps are `now` and `before` a
/// change.
std::vector<Cell> cellsThatShow(std::span<const Cell> cells, const Rendering& now,
                                const Rendering& before, const Raster<std::uint8_t>& differences,
                                Simd simd);

/// 1 for each pixel whose colour depends on a source's pixels.
Raster<std::uint8_t> pixelsLyingOn(const TextureSource& source, const Rendering& rendering,
                                   Simd simd);

}  // namespace gridcast::internal
