#pragma once

#include "base/json/writer.hpp"
#include "engine/world/shot.hpp"

namespace gridcast::internal {

/// Adds the keys of `player`.
void addPose(Json& object, const Pose& pose);

/// Adds the keys of a pose in a path, which read back as exactly this shot, but for its time.
void addShot(Json& object, const Shot& shot);

}  // namespace gridcast::internal
