#pragma once

#include <optional>
#include <set>

#include "scenes/import/tiled_tilesets.hpp"

namespace gridcast::internal {

/// The objects of a map that a scene can use. Positions and sizes are in tiles.
class TiledObjects {
 public:
  struct Player {
    Vec2 position;
    double heading = 0;
    Properties properties;
  };
  struct TileObject {
    std::string texture;
    std::string name;  ///< Empty unless it can serve as a sprite's.
    Vec2 position;
    Vec2 size;
    Properties properties;
  };

  /// A rectangle that is a wall, or that gives its properties to the cells under it.
  struct Rectangle {
    Vec2 least;
    Vec2 most;
    bool isWall = false;
    Properties properties;
  };

  TiledObjects(Vec2 tileSize, TiledClasses& classes, Tilesets& tilesets, Draft& draft)
      : tileSize_(tileSize), classes_(classes), tilesets_(tilesets), draft_(draft) {}

  /// `offset` is that of the layer from the walls, in pixels.
  void addLayer(const Node& layer, Vec2 offset, bool holdsWalls);

  [[nodiscard]] const std::optional<Player>& player() const {
    return namedPlayer_ ? namedPlayer_ : playerByClass_;
  }
  [[nodiscard]] const std::vector<TileObject>& tileObjects() const { return tileObjects_; }
  [[nodiscard]] const std::vector<Rectangle>& rectangles() const { return rectangles_; }
  [[nodiscard]] const std::vector<Vec2>& route() const { return route_; }

 private:
  struct Object;

  Object resolve(const Node& node, Vec2 offset);
  Node templateOf(const Node& node);
  Vec2 middleOf(const Object& object);
  [[nodiscard]] bool add(const Object& object, bool isInWallLayer);
  void addTileObject(const Object& object);
  [[nodiscard]] bool addRectangle(const Object& object, bool isWall);

  Vec2 tileSize_;
  TiledClasses& classes_;
  Tilesets& tilesets_;
  Draft& draft_;
  std::map<fs::path, TiledFile> templates_;
  std::optional<Player> namedPlayer_;
  std::optional<Player> playerByClass_;
  std::vector<TileObject> tileObjects_;
  std::vector<Rectangle> rectangles_;
  std::vector<Vec2> route_;
  std::set<std::string> names_;
};

}  // namespace gridcast::internal
