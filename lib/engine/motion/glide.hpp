#pragma once

#include <optional>

#include "engine/motion/camera_path.hpp"

namespace gridcast::internal {

/// Makes the eye of a path through keyframes glide over the ground as that of a route does. `eye`
/// is its height at the start, if the scene gives one. Throws an Error if the way is too long.
void glideOverGround(CameraPath& path, const World& world, std::optional<double> eye);

}  // namespace gridcast::internal
