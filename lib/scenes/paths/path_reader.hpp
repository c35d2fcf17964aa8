#pragma once

#include "scenes/paths/shot_reader.hpp"

namespace gridcast::internal {

/// Reads a path of any kind, and checks each of its frames.
CameraPath readPath(const Node& path, const PathContext& context, Warnings& warnings);

}  // namespace gridcast::internal
