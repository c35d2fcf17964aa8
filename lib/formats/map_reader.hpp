#pragma once

#include <optional>

#include "formats/legend.hpp"

namespace gridcast {

/// Fills in `world.map` and `world.tiles`. Returns the text file that it read, if it read one.
std::optional<fs::path> readMap(const Node& map, Legend& legend, std::uint64_t seed, World& world);

}  // namespace gridcast
