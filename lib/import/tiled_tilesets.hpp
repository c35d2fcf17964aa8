#pragma once

#include <deque>
#include <map>

#include "import/draft.hpp"
#include "import/tiled_file.hpp"
#include "import/tiled_layer.hpp"

namespace gridcast::internal {

/// A map's tilesets. Each tile that is asked for becomes a texture of the draft.
class Tilesets {
 public:
  Tilesets(const Node& map, Draft& draft);

  /// The name of the tile's texture. Throws an Error with no location if no tileset has the tile.
  const std::string& textureOf(Gid gid);

  /// The point of a tile object that its position gives, as shares of its width and height.
  Vec2 anchorOf(Gid gid);

 private:
  struct Tileset {
    Node node;
    bool loaded = false;
    std::map<int, Node> tiles;
  };
  std::pair<const Gid, Tileset>& find(Gid gid);
  Json cutOut(const Tileset& tileset, int id);
  std::optional<Size> sizeOf(const fs::path& image);

  Draft& draft_;
  std::deque<TiledFile> files_;
  std::map<Gid, Tileset> byFirstGid_;
  std::map<fs::path, std::optional<Size>> imageSizes_;
  std::map<Gid, std::string> names_;
};

}  // namespace gridcast::internal
