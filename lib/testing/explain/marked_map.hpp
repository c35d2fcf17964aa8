#pragma once

#include <set>

#include "engine/world/shot.hpp"
#include "imaging/image/image.hpp"

namespace gridcast::internal {

/// A plain plan of the map around the camera and some cells, with those outlined. Every failed case
/// gets one, so it has none of the textures that make `map` slow.
Image markedMap(const World& world, const Shot& shot, const std::set<Cell>& cells);

}  // namespace gridcast::internal
