#include "testing/suite/scene_pairs.hpp"

#include "testing/suite/other_renderer.hpp"

namespace gridcast::internal {

Pair ScenePairs::stage(const Case& testCase, SceneLoad load) {
  if (const bool isKnown = load_.valid() && &load_.get() == &load.get(); !isKnown) {
    renderer_.emplace(load.get().source->scene().world, load.get().source->scene().lens, simd_);
    load_ = std::move(load);
  }
  const auto& [source, limits, isAsInFile] = load_.get();
  shot_ = shotOf(source->document(), source->scene(), testCase.frame);
  const bool isOurs = other_.command.empty();
  return {.actual = isOurs ? PictureFile{"the rendered picture", {renderer_->render(shot_)}}
                           : runOtherRenderer(testCase, load_.get(), shot_, other_, simd_),
          .limits = limits,
          .subject = Subject{.source = *source,
                             .frame = testCase.frame,
                             .shot = shot_,
                             .actualIsOurs = isOurs,
                             .renderer = isOurs ? &*renderer_ : nullptr}};
}

}  // namespace gridcast::internal
