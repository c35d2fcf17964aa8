#pragma once

#include "scene/legend.hpp"
#include "scene/scene.hpp"

namespace gridcast::internal {

/// Fills in `world.map` and `world.tiles`.
void readMap(const Node& map, Legend& legend, std::uint64_t seed, Scene& scene);

}  // namespace gridcast::internal
