#pragma once

#include <optional>

#include "base/core/names.hpp"
#include "base/core/raster.hpp"
#include "base/core/vec2.hpp"

namespace gridcast::internal {

enum class Projection { Planar, Angular };
constexpr Names<2> namesOf(Projection /*tag*/) { return {"planar", "angular"}; }

enum class Fisheye { None, Cosine, Perpendicular, Calibrated };
constexpr Names<4> namesOf(Fisheye /*tag*/) {
  return {"none", "cosine", "perpendicular", "calibrated"};
}

enum class Strips { Flat, Sloped };
constexpr Names<2> namesOf(Strips /*tag*/) { return {"flat", "sloped"}; }

/// Whether a wall's texture is stretched over its exact height, or over a whole number of rows.
enum class WallHeights { Exact, Whole };
constexpr Names<2> namesOf(WallHeights /*tag*/) { return {"exact", "whole"}; }

/// How a place across a wall becomes a column of its texture.
enum class TexelColumns { Down, Nearest, FromEdge };
constexpr Names<3> namesOf(TexelColumns /*tag*/) { return {"down", "nearest", "from_edge"}; }

/// How the world is turned into a picture. The field of view can change from frame to frame, so it
/// belongs to the Shot.
struct Lens {
  Size resolution{640, 480};
  Projection projection = Projection::Planar;
  Fisheye fisheye = Fisheye::Perpendicular;
  double calibrationHeight = 4096;
  std::optional<double> wallScale;  ///< Square pixels if absent.
  std::optional<int> rays;          ///< One a column if absent.
  Strips strips = Strips::Sloped;
  int supersample = 1;
  bool minimap = false;
  std::optional<Vec2> sampleAt;
  WallHeights wallHeights = WallHeights::Exact;
  TexelColumns texelColumns = TexelColumns::Down;
  std::optional<double> rayStep;  ///< Rays march in steps of this length, and so overshoot.

  /// Where in a pixel its ray and its texel are taken.
  [[nodiscard]] Vec2 samplePoint() const {
    return sampleAt.value_or(Vec2{projection == Projection::Planar ? 0.5 : 0, 0.5});
  }

  /// Whether the screen is a cylinder round the camera, which can look all the way round.
  [[nodiscard]] bool isPanoramic() const {
    return projection == Projection::Angular && fisheye == Fisheye::None;
  }

  /// The same lens without supersampling.
  [[nodiscard]] Lens singleSampled() const {
    Lens lens = *this;
    lens.supersample = 1;
    return lens;
  }
};

}  // namespace gridcast::internal
