#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "base/core/vec2.hpp"
#include "engine/world/texture.hpp"

namespace gridcast::internal {

struct Circle {
  Vec2 centre;
  double radius = 0;
};

/// A footprint, in fractions of its cell: a circle, or else the corners of a convex polygon,
/// clockwise on the map. Two corners make a panel with no thickness.
struct Outline {
  std::optional<Circle> circle;
  std::vector<Vec2> corners;

  [[nodiscard]] bool isPanel() const { return corners.size() == 2; }
  static Outline box(Vec2 least, Vec2 most) {
    return {std::nullopt, {least, {most.x, least.y}, most, {least.x, most.y}}};
  }
};

/// One texture for each of north, east, south and west.
using SideTextures = std::array<TextureId, 4>;

/// Where two faces coincide, that of the higher layer shows. Above a cell's wall or door come the
/// solids of its list, in order.
using Layer = std::uint8_t;
constexpr Layer kRoofLayer = 0;
constexpr Layer kWallLayer = 1;

/// An upright prism in a cell.
struct Solid {
  Outline outline;
  double base = 0;
  double top = 0;
  bool seeThrough = false;
  SideTextures sides{};     ///< For those along the grid. They are shaded already.
  SideTextures slanting{};  ///< For the others, which are shaded as they are painted.
  TextureId topTexture = kNoTexture;
  TextureId underside = kNoTexture;
  bool isRoof = false;     ///< The thickness of a roof under the sky. Its underside is a ceiling.
  double textureBase = 0;  ///< A height at which the sides' textures have their bottom edge.
  Layer layer = kWallLayer;
};

}  // namespace gridcast::internal
