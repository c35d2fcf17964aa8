#include "suite/scene_pairs.hpp"

#include "suite/other_renderer.hpp"

namespace gridcast::internal {

Pair ScenePairs::stage(const Case& testCase, SceneLoad load) {
  if (const LoadedScene& next = load.get(); &next != loaded_) {
    renderer_.emplace(next.scene.world, next.scene.lens, options_.simd);
    loaded_ = &next;
    load_ = std::move(load);
  }
  const auto& [document, scene, limits] = *loaded_;
  shot_ = shotOf(document, scene, testCase.frame);
  const bool isOurs = options_.program.empty();
  return {.actual = isOurs ? Specimen{"the rendered picture", {renderer_->render(shot_)}}
                           : runOtherRenderer(testCase, document, shot_, options_),
          .limits = options_.limits.over(limits),
          .subject = Subject{scene, shot_, isOurs}};
}

}  // namespace gridcast::internal
