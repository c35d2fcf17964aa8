#pragma once

#include "base/json/writer.hpp"
#include "scenes/scene/scene.hpp"

namespace gridcast::internal {

/// What a pixel of the picture shows, without supersampling. For a wall, a door or a sprite, the
/// numbers are those that `probe` prints for its column. page/types.js describes the keys.
Json probePixel(const Scene& scene, const Shot& shot, Cell pixel);

}  // namespace gridcast::internal
