#pragma once

#include <optional>
#include <vector>

#include "scenes/textures/texture_library.hpp"

namespace gridcast::internal {

/// The `solids` of a legend entry, cut to the floor and ceiling of its tile. One that names no
/// texture has `usualSides`, if there are any.
std::vector<Solid> readSolids(const Node& list, const Tile& tile, const World& world,
                              const std::optional<TextureLibrary::Sides>& usualSides,
                              TextureLibrary& textures);

/// Whether any side of a solid is not along the grid.
bool slants(const Outline& outline);

}  // namespace gridcast::internal
