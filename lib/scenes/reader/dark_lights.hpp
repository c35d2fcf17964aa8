#pragma once

#include "base/json/node.hpp"
#include "scenes/scene/scene.hpp"

namespace gridcast::internal {

/// Warns of a sun without a sky, and of the first light that the scene puts inside something.
void warnOfDarkLights(const Node& scene, const World& world, Warnings& warnings);

/// Warns of the first light that a path moves into something, or pushes a wall over.
void warnOfBuriedLights(const Node& scene, const World& world, const CameraPath& path,
                        Warnings& warnings);

}  // namespace gridcast::internal
