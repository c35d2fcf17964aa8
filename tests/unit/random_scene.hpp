#pragma once

#include <cstdint>
#include <string>

namespace gridcast::internal::testing {

/// Each includes those before it.
enum class Features {
  Walls,       ///< A closed map of plain walls.
  Surfaces,    ///< Open maps, heights, doors, glass, sprites, floors, sky, eye height and pitch.
  Everything,  ///< Strips, fog, filtering, supersampling, the minimap and paths.
};

/// The JSON of a small valid scene. A seed gives the same one everywhere.
std::string randomScene(std::uint64_t seed, Features features);

}  // namespace gridcast::internal::testing
