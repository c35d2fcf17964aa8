#pragma once

#include "scenes/paths/events.hpp"
#include "scenes/paths/shot_reader.hpp"

namespace gridcast::internal {

/// The keys of `path` that say how the camera moves.
struct PathStyle {
  Interpolation interpolation = Interpolation::Linear;
  bool eases = false;
  bool loops = false;
  bool followsGround = false;
  Location path;
};

// Each takes the member of `path` that it is named for.
CameraPath readKeyframes(const Node& list, const PathStyle& style, const PathContext& context,
                         Warnings& warnings);
CameraPath readRoute(const Node& plan, const PathStyle& style, const Events& events,
                     const PathContext& context);
CameraPath readWalk(const Node& node, const Events& events, const PathContext& context,
                    Warnings& warnings);

}  // namespace gridcast::internal
