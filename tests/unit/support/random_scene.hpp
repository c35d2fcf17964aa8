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

enum class Additions {
  None,
  /// Levels, solids, pushed walls, lights and the sun. Below Features::Everything, all textures are
  /// kPlainGrey. With it, there are also animations, views, fog on the sky, offsets, the
  /// anisotropic and crisp filters and the conventions of other raycasters.
  SolidsAndLight,
};
constexpr int kPlainGrey = 200;

/// The JSON of a small valid scene. A seed gives the same one everywhere.
std::string randomScene(std::uint64_t seed, Features features,
                        Additions additions = Additions::None);

}  // namespace gridcast::internal::testing
