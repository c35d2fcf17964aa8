#pragma once

#include <optional>
#include <set>

#include "import/tiled_tilesets.hpp"

namespace gridcast::internal {

/// What a map's object layers hold for us. Positions and sizes are in tiles.
class TiledObjects {
 public:
  struct Player {
    Vec2 position;
    double heading = 0;
  };
  struct Figure {
    std::string texture;
    std::string name;  ///< Empty unless it can serve as a sprite's.
    Vec2 position;
    Vec2 size;
  };

  TiledObjects(Vec2 tileSize, Tilesets& tilesets, Draft& draft)
      : tileSize_(tileSize), tilesets_(tilesets), draft_(draft) {}

  /// `offset` is that of the layer and its groups, in pixels.
  void addLayer(const Node& layer, Vec2 offset);

  [[nodiscard]] const std::optional<Player>& player() const { return player_; }
  [[nodiscard]] const std::vector<Figure>& figures() const { return figures_; }
  [[nodiscard]] const std::vector<Vec2>& route() const { return route_; }

 private:
  [[nodiscard]] bool add(const Node& object, Vec2 offset);

  Vec2 tileSize_;
  Tilesets& tilesets_;
  Draft& draft_;
  std::optional<Player> player_;
  std::vector<Figure> figures_;
  std::vector<Vec2> route_;
  std::set<std::string> names_;
};

}  // namespace gridcast::internal
