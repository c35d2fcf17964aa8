#pragma once

#include "engine/render/renderer.hpp"
#include "testing/run/check.hpp"
#include "testing/suite/options.hpp"
#include "testing/suite/scene_loads.hpp"

namespace gridcast::internal {

/// Makes the pairs of scenes' cases, with our renderer or the user's program. Each thread has one,
/// which keeps its renderer for as long as the scene stays the same.
class ScenePairs {
 public:
  ScenePairs(const OtherRenderer& other, Simd simd) : other_(other), simd_(simd) {}

  /// The pair has the scene's limits and no golden. It refers to this object until the next call.
  Pair stage(const Case& testCase, SceneLoad load);

 private:
  const OtherRenderer& other_;
  Simd simd_;
  SceneLoad load_;
  std::optional<Renderer> renderer_;
  Shot shot_;
};

}  // namespace gridcast::internal
