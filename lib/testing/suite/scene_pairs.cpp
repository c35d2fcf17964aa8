#include "testing/suite/scene_pairs.hpp"

#include "testing/suite/other_renderer.hpp"

namespace gridcast::internal {

Pair ScenePairs::stage(const Case& testCase, SceneLoad load) {
  if (const bool isKnown = load_.valid() && &load_.get() == &load.get(); !isKnown) {
    renderer_.emplace(load.get().source->scene().world, load.get().source->scene().lens,
                      options_.simd);
    load_ = std::move(load);
  }
  const auto& [source, limits] = load_.get();
  shot_ = shotOf(source->document(), source->scene(), testCase.frame);
  const bool isOurs = options_.program.empty();
  return {.actual = isOurs ? Specimen{"the rendered picture", {renderer_->render(shot_)}}
                           : runOtherRenderer(testCase, source->document(), source->scene().world,
                                              shot_, options_),
          .limits = options_.limits.over(limits),
          .subject = Subject{*source, testCase.frame, shot_, isOurs}};
}

}  // namespace gridcast::internal
