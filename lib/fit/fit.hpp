#pragma once

#include "base/system/threads.hpp"
#include "fit/result.hpp"
#include "scenes/reader/scene_reader.hpp"

namespace gridcast::internal::fit {

/// A smaller picture has too few pixels to tell cameras apart.
constexpr int kSmallestSide = 16;

/// Three of this must fit side by side in one picture.
constexpr int kLargestSide = 5120;

/// With more than this, one dull wall would pass for another.
constexpr int kMostTolerance = 32;

struct Request {
  const Document& scene;  ///< As it is in its file.
  const Overrides& overrides;
  Bitmap screenshot;
  Rect crop;                  ///< It lies within the screenshot.
  std::vector<Rect> ignored;  ///< In the whole screenshot.
  int mostTolerance = 2;
};

/// Finds how another raycaster drew a scene.
FitResult fitScene(const Request& request, ImageCache& cache, const Threads& threads, Simd simd);

}  // namespace gridcast::internal::fit
