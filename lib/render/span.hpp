#pragma once

#include <cstdint>

#include "scene/world.hpp"

namespace gridcast {

/// The numbers are those of the label output.
enum class SurfaceKind : std::uint8_t { Sky, Floor, Ceiling, Wall, Door, Sprite };
constexpr Names<6> namesOf(SurfaceKind /*tag*/) {
  return {"sky", "floor", "ceiling", "wall", "door", "sprite"};
}

/// How a texture lies on an upright surface: u is fixed, and v is linear in the row.
struct UprightMapping {
  float u = 0;
  float vAtHorizon = 0;
  float vPerRow = 0;
  float vAtTop = 0;     ///< Negative where the texture repeats upwards.
  float footprint = 1;  ///< Texels a pixel, for the smooth filter.
};

/// A run of rows in one column that shows one surface.
struct Span {
  Rows rows;
  SurfaceKind kind = SurfaceKind::Sky;
  Face face = Face::Top;  ///< Of walls and doors.
  bool level = false;     ///< A floor, a ceiling or a wall's top, as opposed to an upright surface.
  TextureId texture = kNoTexture;
  std::int32_t id = -1;  ///< The cell of a wall or door, or the index of a sprite.
  UprightMapping mapping;
  double depth = 0;   ///< Of an upright surface.
  double height = 0;  ///< Of a level one.
};

}  // namespace gridcast
