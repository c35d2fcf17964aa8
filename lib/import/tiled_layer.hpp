#pragma once

#include <cstdint>
#include <vector>

#include "json/node.hpp"

namespace gridcast::internal {

/// A global tile id, with flip flags in its top four bits.
using Gid = std::uint32_t;
constexpr Gid kNoTile = 0;
constexpr Gid kGidFlags = 0xf0000000;

struct Chunk {
  Rect area;  ///< In tiles; it may lie at negative coordinates.
  std::vector<Gid> gids;
};

/// The tiles of a layer, in any of Tiled's encodings. A finite layer is one chunk.
std::vector<Chunk> readTileLayer(const Node& layer);

}  // namespace gridcast::internal
