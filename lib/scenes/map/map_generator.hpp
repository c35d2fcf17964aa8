#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "base/core/names.hpp"
#include "base/core/raster.hpp"

namespace gridcast::internal {

enum class MapKind { Maze, Rooms };
constexpr Names<2> namesOf(MapKind /*tag*/) { return {"maze", "rooms"}; }

constexpr int kSmallestGeneratedMap = 3;

/// Rows of "x" and ".". The border is closed, the four cells in its corners are open, and every
/// open cell can be reached. Stored scenes depend on every step of this.
std::vector<std::string> generateMap(MapKind kind, Size size, std::uint64_t seed);

}  // namespace gridcast::internal
