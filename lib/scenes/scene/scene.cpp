#include "scenes/scene/scene.hpp"

#include <fmt/format.h>

#include "base/core/error.hpp"

namespace gridcast::internal {

Shot Scene::shot(std::optional<int> frame) const {
  if (!frame && still) return *still;
  if (!path) throw Error("the scene has no \"path\" to take a frame from");
  if (const auto index = path->indexOf(frame.value_or(0))) return path->shotOf(*index);
  throw Error(fmt::format("the path has no frame {}; its frames run from {} to {}",
                          frame.value_or(0), path->numberOf(0), path->numberOf(path->size() - 1)));
}

}  // namespace gridcast::internal
