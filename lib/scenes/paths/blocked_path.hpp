#pragma once

#include <memory>
#include <utility>

#include "base/core/error.hpp"
#include "engine/motion/camera_path.hpp"

namespace gridcast::internal {

/// A path that is well written, but cannot be taken. It holds what a map needs to show why.
class BlockedPath : public Error {
 public:
  BlockedPath(const Location& where, std::string_view cause, Vec2 place)
      : Error(where, cause), place_(place) {}

  [[nodiscard]] BlockedPath along(CameraPath path) const {
    BlockedPath blocked = *this;
    blocked.path_ = std::make_shared<const CameraPath>(std::move(path));
    return blocked;
  }

  [[nodiscard]] Vec2 place() const { return place_; }

  /// As much of the path as could be made, or null.
  [[nodiscard]] const CameraPath* path() const { return path_.get(); }

 private:
  Vec2 place_;
  std::shared_ptr<const CameraPath> path_;
};

}  // namespace gridcast::internal
