#pragma once

#include <optional>

#include "scenes/import/tiled_tilesets.hpp"

namespace gridcast::internal {

/// Turns custom properties into the values of a scene. The textures that they name go into the
/// draft.
class TiledValues {
 public:
  TiledValues(TiledClasses& classes, Tilesets& tilesets, Draft& draft)
      : classes_(classes), tilesets_(tilesets), draft_(draft) {}

  /// Nothing if it has what Tiled stores for "not set". Where `key` takes a texture, true stands
  /// for `ownTexture`.
  std::optional<Json> sceneValue(std::string_view key, const Property& property,
                                 const std::optional<Json>& ownTexture = {});

  /// `object`, with a member for each property that is set.
  Json withProperties(Json object, const Properties& properties);

  /// The texture for walls that have no tile.
  Json madeUpWall();

 private:
  class Conversion;

  Json textureFromFile(const fs::path& file);

  TiledClasses& classes_;
  Tilesets& tilesets_;
  Draft& draft_;
  std::map<fs::path, std::string> textureByFile_;
  bool hasMadeUpWall_ = false;
};

}  // namespace gridcast::internal
