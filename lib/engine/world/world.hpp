#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/core/names.hpp"
#include "base/core/raster.hpp"
#include "base/core/vec2.hpp"
#include "engine/world/fog.hpp"
#include "engine/world/light.hpp"
#include "engine/world/solid.hpp"
#include "engine/world/solid_sprites.hpp"
#include "engine/world/texture.hpp"

namespace gridcast::internal {

/// "(4, 2)".
std::string toString(Cell cell);

/// What a side is called in scenes and messages: a camera looking east sees west faces.
enum class Face : std::uint8_t { North, East, South, West, Top };
constexpr Names<5> namesOf(Face /*tag*/) { return {"north", "east", "south", "west", "top"}; }

inline constexpr std::array kSides{Face::North, Face::East, Face::South, Face::West};
constexpr std::size_t indexOf(Face face) { return static_cast<std::size_t>(face); }
constexpr Face opposite(Face side) { return kSides[(indexOf(side) + 2) % kSides.size()]; }
constexpr bool runsEastWest(Face face) { return face == Face::North || face == Face::South; }

/// The numbers are those of the label output.
enum class SurfaceKind : std::uint8_t { Sky, Floor, Ceiling, Wall, Door, Sprite };
constexpr Names<6> namesOf(SurfaceKind /*tag*/) {
  return {"sky", "floor", "ceiling", "wall", "door", "sprite"};
}

enum class Structure : std::uint8_t { Open, Wall, Door };

/// What stands in a cell. Cells of one kind share one Tile.
struct Tile {
  Structure structure = Structure::Open;
  bool seeThrough = false;
  bool doorRunsEastWest = false;
  bool mirrorsBack = false;  ///< Both sides of the door show one panel.
  double height = 0;         ///< Of the top of the wall or door, already cut off by the ceiling.
  double doorOpen = 0;
  std::array<TextureId, 5> faces{};  ///< By Face.
  TextureId floor = kNoTexture;
  TextureId ceiling = kNoTexture;  ///< None under the open sky.
  double floorHeight = 0;
  double ceilingHeight = 1;
  SideTextures floorRisers{};  ///< These two are set only in a world with a Relief.
  SideTextures ceilingRisers{};
  std::optional<SideTextures> frame;  ///< For the faces beside a door.
  std::vector<Solid> solids;

  [[nodiscard]] bool isOpaqueWall() const { return structure == Structure::Wall && !seeThrough; }

  TextureId& textureOf(Face face) { return faces[indexOf(face)]; }
  [[nodiscard]] TextureId textureOf(Face face) const { return faces[indexOf(face)]; }
};

using TileId = std::uint16_t;

/// Where a sprite stands: the middle of its base.
struct Placement {
  Vec2 position;
  double z = 0;
  std::optional<double> heading;  ///< Only of a sprite with views.
  bool followsFloor = false;  ///< Nothing has given a `z`, so whatever moves it must set that too.
};

struct Sprite {
  TextureId texture = kNoTexture;
  Placement placement;
  double width = 1;
  double height = 1;
  std::string name;
  std::vector<TextureId> views;  ///< If there are any, the first is `texture`.
  bool isSolid = false;
  bool glows = false;
  bool isVisible = true;
};

struct Animation {
  std::vector<TextureId> frames;
  double fps = 1;
};

/// What holds for a whole world that has solids, or floors and ceilings of their own heights.
struct Relief {
  double lowestFloor = 0;
  double highestCeiling = 1;  ///< Under a sky, every roof reaches up to this.
  double sideShade = 1;       ///< 1 unless some solid has a side that is not along the grid.
};

enum class Filter { Nearest, Smooth, Anisotropic, Crisp };
constexpr Names<4> namesOf(Filter /*tag*/) { return {"nearest", "smooth", "anisotropic", "crisp"}; }
constexpr Mipmaps mipmapsFor(Filter filter) {
  return filter == Filter::Nearest ? Mipmaps::No : Mipmaps::Yes;
}

/// Everything that can be seen. Lengths are in world units.
struct World {
  Raster<TileId> map;
  std::vector<Tile> tiles;
  Tile outside;  ///< The floor and ceiling beyond the map.
  Vec2 cellSize{1, 1};
  double wallHeight = 1;
  std::vector<Texture> textures;
  Filter filter = Filter::Nearest;
  TextureId sky = kNoTexture;
  std::optional<Fog> fog;
  std::vector<Sprite> sprites;
  SolidSprites solidSprites;
  std::map<TextureId, Animation> animations;  ///< By the blank texture that stands for each.
  std::optional<Relief> relief;
  Illumination illumination;

  [[nodiscard]] bool hasSky() const { return sky != kNoTexture; }

  /// The texture itself, or an animation's frame.
  [[nodiscard]] TextureId shownAt(TextureId texture, double time) const {
    return animations.empty() ? texture : frameAt(texture, time);
  }
  [[nodiscard]] TextureId frameAt(TextureId texture, double time) const;

  [[nodiscard]] double floorAt(Vec2 point) const { return tileAt(cellAt(point)).floorHeight; }

  [[nodiscard]] bool contains(Cell cell) const { return map.size().contains(cell.x, cell.y); }
  [[nodiscard]] const Tile& tileAt(Cell cell) const {
    return contains(cell) ? tiles[map.at(cell.x, cell.y)] : outside;
  }
  [[nodiscard]] int idOf(Cell cell) const {
    return contains(cell) ? cell.y * map.width() + cell.x : -1;
  }
  [[nodiscard]] Cell cellOf(int id) const { return {id % map.width(), id / map.width()}; }
  [[nodiscard]] Vec2 cornerOf(Cell cell) const {
    return {cell.x * cellSize.x, cell.y * cellSize.y};
  }

  [[nodiscard]] double shorterCellSide() const { return std::min(cellSize.x, cellSize.y); }
  [[nodiscard]] Vec2 middleOf(Cell cell) const { return cornerOf(cell) + cellSize / 2; }
  [[nodiscard]] Vec2 extent() const { return cornerOf({map.width(), map.height()}); }
  /// The point that lies a share `along` of the way across a cell, in the plane of its door.
  [[nodiscard]] Vec2 onDoor(Cell cell, double along) const {
    const bool eastWest = tileAt(cell).doorRunsEastWest;
    return cornerOf(cell) + (eastWest ? Vec2{along, 0.5} : Vec2{0.5, along}) * cellSize;
  }
  /// Any point far off the map gives some cell off the map.
  [[nodiscard]] Cell cellAt(Vec2 point) const;
};

/// Gives the tiles on a world's map. It is small enough to stay in registers in a loop over cells.
class TileFinder {
 public:
  explicit TileFinder(const World& world)
      : ids_(world.map.values().data()),
        tiles_(world.tiles.data()),
        width_(world.map.width()),
        height_(world.map.height()) {}

  [[nodiscard]] bool contains(Cell cell) const {
    return static_cast<unsigned>(cell.x) < width_ && static_cast<unsigned>(cell.y) < height_;
  }
  const Tile& operator()(Cell cell) const { return tiles_[ids_[cell.y * width_ + cell.x]]; }

 private:
  const TileId* ids_;
  const Tile* tiles_;
  unsigned width_;
  unsigned height_;
};

}  // namespace gridcast::internal
