#pragma once

#include "scene/legend.hpp"

namespace gridcast::internal {

/// Fills in `world.map` and `world.tiles`.
void readMap(const Node& map, Legend& legend, std::uint64_t seed, World& world, Warnings& warnings);

}  // namespace gridcast::internal
