#pragma once

#include "engine/render/renderer.hpp"
#include "testing/judge/judge.hpp"
#include "testing/suite/options.hpp"
#include "testing/suite/scene_loads.hpp"

namespace gridcast::internal {

/// Makes the pairs of scenes' cases, with our renderer or the user's program. Each thread has one,
/// which keeps its renderer for as long as the scene stays the same.
class ScenePairs {
 public:
  explicit ScenePairs(const SuiteOptions& options) : options_(options) {}

  /// The pair lacks its golden, and refers to this object until the next call.
  Pair stage(const Case& testCase, SceneLoad load);

 private:
  const SuiteOptions& options_;
  SceneLoad load_;
  std::optional<Renderer> renderer_;
  Shot shot_;
};

}  // namespace gridcast::internal
