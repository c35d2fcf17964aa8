#pragma once

#include "frames/output/output.hpp"
#include "serve/view/live_scene.hpp"

namespace gridcast::internal {

/// The command that writes exactly this shot of the scene that `source` gives. `frame` is its
/// number, if it is a frame of the scene's path.
std::string renderCommandFor(const SceneSource& source, const Scene& scene, const Shot& shot,
                             std::optional<int> frame, Channel channel);

}  // namespace gridcast::internal
