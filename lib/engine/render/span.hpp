#pragma once

#include <cstdint>
#include <vector>

#include "engine/world/world.hpp"

namespace gridcast::internal {

/// Floors, ceilings and the tops of walls are level. Walls, doors, sprites and the sky are upright.
enum class Orientation : std::uint8_t { Upright, Level };

/// How a texture lies on an upright surface: u is fixed, and v is linear in the row.
struct UprightMapping {
  float u = 0;
  float vAtHorizon = 0;
  float vPerRow = 0;
  float vAtTop = 0;     ///< Negative where the texture repeats upwards.
  float footprint = 1;  ///< Texels a pixel, for the smooth filter.
  /// For the anisotropic and crisp filters, whose footprint is only that down a column.
  float uPerColumn = 0;
};

/// What light needs to know of a span. The crisp filter needs the normal too.
struct Exposure {
  /// From the camera across the map, in Lighting's units: to an upright surface, or for each unit
  /// of depth along a level one.
  float x = 0;
  float y = 0;
  float normalX = 0;
  float normalY = 0;
  float shade = 1;
};

/// Some rows of a level that show one texture.
struct LevelRun {
  int top;
  int bottom;
  TextureId texture;
};

/// A run of rows in one column that shows one surface.
struct Span {
  Rows rows;
  SurfaceKind kind = SurfaceKind::Sky;
  Face face = Face::Top;  ///< Of walls and doors.
  Orientation orientation = Orientation::Upright;
  std::uint8_t runCount = 0;       ///< Of a tiled span.
  TextureId texture = kNoTexture;  ///< None in a tiled span.
  std::int32_t id = -1;            ///< The cell of a wall or door, or the index of a sprite.
  UprightMapping mapping;
  Exposure exposure;
  double depth = 0;   ///< Of an upright surface.
  double height = 0;  ///< Of a level one.
  int firstRun = 0;   ///< Of a tiled span, among its section's.

  [[nodiscard]] bool isLevel() const { return orientation == Orientation::Level; }

  /// A floor or ceiling whose texture changes often is one span with many runs, not many spans.
  [[nodiscard]] bool isTiled() const { return runCount > 0; }

  /// One run of a tiled span as an ordinary span.
  [[nodiscard]] Span part(const LevelRun& run) const {
    Span plain = *this;
    plain.rows = {run.top, run.bottom};
    plain.texture = run.texture;
    plain.runCount = 0;
    return plain;
  }
};

/// Those of one section of a frame.
struct SectionSpans {
  std::vector<Span> spans;
  std::vector<LevelRun> runs;
};

}  // namespace gridcast::internal
