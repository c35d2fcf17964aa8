#pragma once

#include <functional>

#include "base/core/error.hpp"
#include "engine/motion/camera_path.hpp"

namespace gridcast::internal {

/// 0.7 s at 10 fps is 6.999999999999999 steps in binary, and must count as 7.
constexpr double kRoundingSlack = 1e-6;

/// The frames of a path of so many steps. Throws an Error if they are past the limit.
int frameCount(double steps, const Location& where);

/// Where the frame with some index was written.
using Locate = std::function<Location(int index)>;

/// Throws a BlockedPath if the camera or a pushed wall is inside something in any frame.
void refuseObstacles(const CameraPath& path, const World& world, const Locate& locate);

void warnOfCrossing(const CameraPath& path, const World& world, const Locate& locate,
                    Warnings& warnings);

void warnOfOpenDoor(const CameraPath& route, const World& world, const Location& where,
                    Warnings& warnings);

}  // namespace gridcast::internal
