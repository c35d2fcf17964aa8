#pragma once

#include <optional>

#include "engine/motion/camera_path.hpp"

namespace gridcast::internal {

/// A camera that goes through the closed part of a door on its way to a frame.
struct DoorCrossing {
  int index;  ///< Of that frame.
  Cell door;
};

/// The first such crossing. A step of more than `longestStep` cells is a cut, and crosses nothing.
std::optional<DoorCrossing> findDoorCrossing(const CameraPath& path, const World& world,
                                             double longestStep);

/// A door that is further open in the path's first frame than its legend says.
std::optional<Cell> doorOpenAtStart(const CameraPath& path, const World& world);

}  // namespace gridcast::internal
