#pragma once

#include "base/simd/target.hpp"
#include "fit/observation.hpp"
#include "scenes/scene/scene.hpp"

namespace gridcast::internal::fit {

/// A scene as the real renderer draws it.
struct Drawing {
  Bitmap picture;
  Raster<std::int32_t> sprites;  ///< The index of the one that a pixel shows, or -1.

  [[nodiscard]] bool showsSprite(int x, int y) const { return sprites.at(x, y) >= 0; }
};

Drawing drawScene(const Scene& scene, Simd simd);

/// That drawing of a guess's conventions, but for the pixels that the rest of the guess changes.
Bitmap withDepartures(const Drawing& right, const Observation& observed, const Guess& guess);

}  // namespace gridcast::internal::fit
