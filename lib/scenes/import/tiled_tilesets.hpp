#pragma once

#include <deque>
#include <map>
#include <set>

#include "scenes/import/options.hpp"
#include "scenes/import/tiled_classes.hpp"
#include "scenes/import/tiled_images.hpp"
#include "scenes/import/tiled_layer.hpp"

namespace gridcast::internal {

/// A map's tilesets. Each tile that is asked for becomes a texture of the draft. All that takes a
/// tile throws an Error with no location if no tileset has it.
class Tilesets {
 public:
  Tilesets(const Node& map, TiledClasses& classes, Draft& draft);

  /// The name of the tile's texture, which may be an animation.
  const std::string& textureOf(Gid gid);

  /// The point of a tile object that its position gives, as shares of its width and height.
  Vec2 anchorOf(Gid gid);

  /// In pixels.
  Vec2 sizeOf(Gid gid);

  /// What it covers of a tile object of that size.
  Vec2 sizeWithin(Gid gid, Vec2 object);

  /// Notes what a cell cannot show of this tile in a layer. `cell` is in pixels.
  void noteLosses(Gid gid, LayerRole role, Vec2 cell);

  /// Its own, over those of its class and its tileset. A tile object may have another class.
  Properties propertiesOf(Gid gid, const std::string& className);
  std::string classOf(Gid gid);

  /// The map's id for a tile of a template, which counts within its own `tileset`.
  Gid fromTemplate(Gid gid, const Node& tileset);

 private:
  struct Tileset {
    Node node;
    bool loaded = false;
    std::map<int, Node> tiles;
  };
  struct TileRef {
    const Tileset& tileset;
    int id;
    Node node;  ///< Missing unless the tileset says something about this tile.

    [[nodiscard]] Node image() const {
      return node["image"] ? node["image"] : tileset.node["image"];
    }
  };

  TileRef find(Gid gid);
  void load(Tileset& tileset);
  std::optional<Rect> areaOf(const TileRef& tile);
  Json stillOf(Gid gid);
  Json animationOf(Gid gid, const TileRef& tile);

  TiledClasses& classes_;
  Draft& draft_;
  TiledImages images_{draft_};
  std::deque<TiledFile> files_;
  std::map<Gid, Tileset> byFirstGid_;
  std::map<fs::path, Gid> firstGidByFile_;
  std::map<Gid, std::string> names_;
  std::set<Gid> frames_;  ///< Those that have a texture as a frame of an animation.
};

}  // namespace gridcast::internal
