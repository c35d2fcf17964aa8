#pragma once

#include <optional>

#include "engine/bodies/body.hpp"
#include "engine/motion/camera_path.hpp"

namespace gridcast::internal {

/// A camera that goes through something on its way to a frame.
struct CameraCrossing {
  int index = 0;  ///< Of that frame.
  Contact contact;
};

/// The first crossing on a path whose frames are all on the map. A cut crosses nothing, and nor
/// does what is out of the way in either of the two frames.
std::optional<CameraCrossing> findCrossing(const CameraPath& path, const World& world);

}  // namespace gridcast::internal
