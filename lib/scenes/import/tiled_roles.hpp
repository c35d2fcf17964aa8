#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "scenes/import/draft.hpp"
#include "scenes/import/options.hpp"
#include "scenes/import/tiled_layer.hpp"
#include "scenes/import/tiled_properties.hpp"

namespace gridcast::internal {

/// A layer of a map, taken out of its groups.
struct PlacedLayer {
  Node node;
  std::string name;
  Vec2 offset;            ///< Its own and its groups', in pixels.
  Properties properties;  ///< Of a tile layer.
};

/// What a name such as "Collision" or "floor_tiles" says that a layer is.
std::optional<LayerRole> suggestedRole(std::string_view name);

/// Which tile layers are the walls, the floor and the ceiling; later ones cover earlier ones.
/// `extent` is the size of a finite map.
ByRole<std::vector<PlacedLayer>> assignRoles(const std::vector<PlacedLayer>& layers,
                                             std::optional<Size> extent,
                                             const ImportOptions& options, Draft& draft);

}  // namespace gridcast::internal
