#pragma once

#include <set>
#include <utility>

#include "engine/motion/camera_path.hpp"

namespace gridcast::internal {

/// Goes through the frames of a path in order. Neither a step nor a look round costs more because
/// the path moves other things at other times or places.
class PathCursor {
 public:
  /// It begins before the first frame.
  PathCursor(const CameraPath& path, const World& world) : path_(path), world_(world) {}

  /// Goes to the next frame, and returns its shot with only the things that have changed.
  Shot advance();

  /// A shot that agrees with this frame's about all that is solid within a box of the world. It
  /// lasts until the next call.
  const Shot& shotWithin(const Box& box);

 private:
  void takeWalls(int x, int top, int bottom);
  void takeSprite(int index);

  const CameraPath& path_;
  const World& world_;
  int index_ = -1;
  Shot shot_;
  Shot nearby_;

  // Pushed walls and moved solid sprites, by the cell of their corner or middle in this frame.
  std::set<std::pair<Cell, Cell>> walls_;
  std::set<std::pair<Cell, int>> sprites_;
  double widestSprite_ = 0;
};

}  // namespace gridcast::internal
