#pragma once

#include "formats/legend.hpp"

namespace gridcast {

/// Fills in `world.map` and `world.tiles`.
void readMap(const Node& map, Legend& legend, std::uint64_t seed, World& world, Warnings& warnings);

}  // namespace gridcast
