#pragma once

#include "scenes/paths/shot_reader.hpp"

namespace gridcast::internal {

/// The keys of `path` that hold for keyframes and routes alike.
struct PathStyle {
  Interpolation interpolation = Interpolation::Linear;
  bool eases = false;
  bool loops = false;
  Location path;
};

// Each takes the member of `path` that it is named for.
CameraPath readKeyframes(const Node& list, const PathStyle& style, const PathContext& context,
                         Warnings& warnings);
CameraPath readRoute(const Node& plan, const PathStyle& style, const PathContext& context);
CameraPath readWalk(const Node& node, const PathContext& context, Warnings& warnings);

}  // namespace gridcast::internal
