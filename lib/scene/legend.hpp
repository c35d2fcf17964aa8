#pragma once

#include <map>
#include <string>
#include <vector>

#include "scene/texture_library.hpp"

namespace gridcast::internal {

/// What the symbols of a map stand for.
class Legend {
 public:
  /// The world's lengths and `outside` must be set.
  Legend(const Node& scene, const World& world, TextureLibrary& textures);

  [[nodiscard]] bool defines(const std::string& symbol) const { return entries_.contains(symbol); }

  /// The tiles for a character or a decimal integer: one, or several to choose from at random.
  /// Throws an Error with no location if it stands for nothing.
  std::vector<Tile> tilesFor(const std::string& symbol);

 private:
  using Picture = TextureLibrary::Picture;
  using Sides = std::array<Picture, 4>;

  std::vector<Tile> readEntry(const std::string& symbol, const Node& entry);
  std::vector<Sides> readWalls(const std::string& symbol, const Node& entry);
  [[nodiscard]] std::vector<Sides> builtInWalls(const std::string& symbol) const;
  [[nodiscard]] Tile blankWall() const;
  std::vector<Tile> dress(const Tile& blank, const std::vector<Sides>& choices);

  const World& world_;
  TextureLibrary& textures_;
  std::vector<Picture> randomWalls_;
  std::map<std::string, std::vector<Tile>> entries_;
};

}  // namespace gridcast::internal
