#pragma once

#include "fit/report.hpp"
#include "scene/scene_reader.hpp"
#include "system/threads.hpp"

namespace gridcast::internal::fit {

/// Fewer pixels a side than this say too little.
constexpr int kSmallestSide = 16;

/// Three of this must fit side by side in one picture.
constexpr int kLargestSide = 5120;

struct Request {
  const Document& scene;  ///< As it is in its file.
  const Overrides& overrides;
  Bitmap screenshot;
  Rect crop;                  ///< It lies within the screenshot.
  std::vector<Rect> ignored;  ///< In the whole screenshot.
  int mostTolerance = 2;
};

/// Finds how another raycaster drew a scene.
Report fitScene(const Request& request, ImageCache& cache, const Threads& threads, Simd simd);

}  // namespace gridcast::internal::fit
