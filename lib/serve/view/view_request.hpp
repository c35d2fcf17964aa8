#pragma once

#include "frames/output/output.hpp"
#include "serve/view/live_scene.hpp"
#include "serve/view/walker.hpp"

namespace gridcast::internal {

/// How a picture travels to the page.
enum class Packing { Rgb, Png };
constexpr Names<2> namesOf(Packing /*tag*/) { return {"rgb", "png"}; }

/// One request for a frame; page/types.js describes its JSON. The page keeps all state, so tabs do
/// not disturb each other. Its nodes need the document that it was read from.
struct ViewRequest {
  /// Checks all that does not depend on the scene, and throws an Error.
  explicit ViewRequest(const Node& root);

  LensSwitches switches;
  Channel channel;
  Packing packing;
  bool skipsMap;

  // Where the camera is: at a frame of the path, at the place of an earlier reply, or at its start.
  Node draft;  ///< A path in place of the scene's.
  std::optional<int> frameIndex;
  Node place;

  // What it does from there, in this order.
  Gait gait;
  bool lands;
  std::optional<Vec2> destination;
  Motion motion;
  bool seeksDoor;
  std::optional<Cell> probedPixel;
};

}  // namespace gridcast::internal
