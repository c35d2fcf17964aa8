#pragma once

#include "scenes/map/legend.hpp"
#include "scenes/scene/scene.hpp"

namespace gridcast::internal {

/// Fills in `world.map` and `world.tiles`.
void readMap(const Node& map, Legend& legend, std::uint64_t seed, Scene& scene);

}  // namespace gridcast::internal
