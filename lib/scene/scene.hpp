#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "core/error.hpp"
#include "motion/camera_path.hpp"
#include "world/lens.hpp"
#include "world/world.hpp"

namespace gridcast::internal {

/// A valid scene: rendering it cannot fail.
struct Scene {
  World world;
  Lens lens;
  std::optional<Shot> still;  ///< The `player`, or else the first frame. Absent in a mere base.
  std::optional<CameraPath> path;
  std::vector<std::filesystem::path> inputs;  ///< Every file that it was made from.
  Warnings warnings;

  /// The frame of that number, or the still. Throws an Error if there is no such frame.
  [[nodiscard]] Shot shot(std::optional<int> frame = std::nullopt) const;
};

}  // namespace gridcast::internal
