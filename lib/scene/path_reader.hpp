#pragma once

#include "scene/shot_reader.hpp"

// Each of these refuses a path on which any frame has the camera in a wall or off the map.
namespace gridcast::internal {

CameraPath readPath(const Node& path, const PathContext& context, Warnings& warnings);

/// Poses as JSON Lines, from a file or standard input. Only `fps` is taken from `path`.
CameraPath readPosesFile(const fs::path& file, const Node& path, const PathContext& context,
                         Warnings& warnings);

}  // namespace gridcast::internal
