#pragma once

#include <cstdint>
#include <vector>

#include "formats/json_node.hpp"

namespace gridcast {

/// A global tile id, with flip flags in its top four bits. 0 is no tile.
using Gid = std::uint32_t;
constexpr Gid kGidFlags = 0xf0000000;

struct Chunk {
  Rect area;  ///< In tiles; it may lie at negative coordinates.
  std::vector<Gid> gids;
};

/// The tiles of a layer, in any of Tiled's encodings. A finite layer is one chunk.
std::vector<Chunk> readTileLayer(const Node& layer);

}  // namespace gridcast
