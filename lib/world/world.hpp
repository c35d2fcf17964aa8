#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/names.hpp"
#include "core/raster.hpp"
#include "core/vec2.hpp"
#include "world/texture.hpp"

namespace gridcast::internal {

struct Cell {
  int x = 0;
  int y = 0;

  friend constexpr auto operator<=>(const Cell&, const Cell&) = default;
};

/// "(4, 2)".
std::string toString(Cell cell);

/// What a side is called in scenes and messages: a camera looking east sees west faces.
enum class Face : std::uint8_t { North, East, South, West, Top };
constexpr Names<5> namesOf(Face /*tag*/) { return {"north", "east", "south", "west", "top"}; }

inline constexpr std::array kSides{Face::North, Face::East, Face::South, Face::West};
constexpr bool runsEastWest(Face face) { return face == Face::North || face == Face::South; }

/// The numbers are those of the label output.
enum class SurfaceKind : std::uint8_t { Sky, Floor, Ceiling, Wall, Door, Sprite };
constexpr Names<6> namesOf(SurfaceKind /*tag*/) {
  return {"sky", "floor", "ceiling", "wall", "door", "sprite"};
}

/// An index into `World::textures`.
using TextureId = std::int32_t;
constexpr TextureId kNoTexture = -1;

enum class Structure : std::uint8_t { Open, Wall, Door };

/// What stands in a cell. Cells of one kind share one Tile.
struct Tile {
  Structure structure = Structure::Open;
  bool seeThrough = false;
  bool doorRunsEastWest = false;
  double height = 0;  ///< Already cut off by the ceiling.
  double doorOpen = 0;
  std::array<TextureId, 5> faces{};  ///< By Face.
  TextureId floor = kNoTexture;
  TextureId ceiling = kNoTexture;  ///< None under the open sky.

  TextureId& textureOf(Face face) { return faces[static_cast<std::size_t>(face)]; }
  [[nodiscard]] TextureId textureOf(Face face) const {
    return faces[static_cast<std::size_t>(face)];
  }
};

using TileId = std::uint16_t;

struct Fog {
  Color color;
  double start = 0;
  double end = 1;
};

/// Where a sprite stands: the middle of its base.
struct Placement {
  Vec2 position;
  double z = 0;
};

struct Sprite {
  TextureId texture = kNoTexture;
  Placement placement;
  double width = 1;
  double height = 1;
  std::string name;
};

enum class Filter { Nearest, Smooth };
constexpr Names<2> namesOf(Filter /*tag*/) { return {"nearest", "smooth"}; }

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

  /// Any point far off the map gives some cell off the map.
  [[nodiscard]] Cell cellAt(Vec2 point) const;
};

}  // namespace gridcast::internal
