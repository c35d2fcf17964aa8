#pragma once

#include "base/json/node.hpp"
#include "base/json/writer.hpp"
#include "scenes/scene/scene.hpp"

// A place is how the page holds a shot between requests.
namespace gridcast::internal {

Json placeOf(const Shot& shot, const Scene& scene, int edition);

/// The field of view is the scene's. Of a place from another edition or from none, only the camera
/// and the doors that are still there are kept, so that every edit shows; that camera may be inside
/// something.
Shot shotAt(const Node& place, const Scene& scene, int edition);

/// What a pose calls a door.
std::string doorKeyOf(Cell cell);

}  // namespace gridcast::internal
