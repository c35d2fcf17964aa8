#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "scenes/textures/texture_library.hpp"

namespace gridcast::internal {

/// What a symbol puts in each of its cells. Positions are fractions of the cell.
struct Fixtures {
  std::optional<Sprite> sprite;
  std::optional<Light> light;
};

/// What the symbols of a map stand for.
class Legend {
 public:
  /// The world's lengths must be set. This sets its sky and its `outside`, and gives it a relief if
  /// any entry calls for one.
  Legend(const Node& scene, World& world, TextureLibrary& textures);

  [[nodiscard]] bool defines(const std::string& symbol) const { return entries_.contains(symbol); }

  /// The tiles for a character or a decimal integer: one, or several to choose from at random.
  /// Throws an Error with no location if it stands for nothing.
  std::vector<Tile> tilesFor(const std::string& symbol);

  /// Null if it has none.
  [[nodiscard]] const Fixtures* fixturesFor(const std::string& symbol) const;

 private:
  using PictureId = TextureLibrary::PictureId;
  using Sides = TextureLibrary::Sides;

  /// The pictures of a cell's floor and ceiling, and the entry's `riser` if it has one.
  struct Levels {
    PictureId floor;
    PictureId ceiling;
    std::optional<Sides> riser;
  };

  void readOutside(const Node& scene);
  std::vector<Tile> readEntry(const std::string& symbol, const Node& entry);
  Levels readLevels(const Node& entry, Tile& tile);
  void readStructure(const Node& entry, Tile& tile);
  void readFixtures(const std::string& symbol, const Node& entry, const Tile& tile);
  std::vector<Sides> readWalls(const std::string& symbol, const Node& entry);
  [[nodiscard]] std::vector<Sides> builtInWalls(const std::string& symbol) const;
  [[nodiscard]] Tile blankWall() const;
  std::vector<Tile> tilesWith(const Tile& blank, const std::vector<Sides>& choices,
                              const Levels& levels);
  void addRisers(Tile& tile, const Levels& levels, const std::optional<Sides>& wall);

  World& world_;
  TextureLibrary& textures_;
  Levels outside_{};
  std::vector<PictureId> randomWalls_;
  std::map<std::string, std::vector<Tile>> entries_;
  std::map<std::string, Fixtures> fixtures_;
};

/// Completes the relief from the tiles that are on the map, and gives roofs their thickness.
void finishRelief(World& world, double sideShade);

}  // namespace gridcast::internal
