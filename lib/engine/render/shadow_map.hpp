#pragma once

#include <span>
#include <vector>

#include "engine/geometry/geometry.hpp"
#include "engine/render/light_space.hpp"

namespace gridcast::internal {

/// Where light comes from: a point of the world, or for the sun a direction of unit length.
struct LightSource {
  Vec3 place;
  bool isSun = false;

  [[nodiscard]] Vec3 seenFrom(const Vec3& point) const { return isSun ? place : place - point; }
};

/// The shadows of one light, by the cells that cast them. The shadow of a flat, convex face is what
/// lies behind it and within the planes through its edges and the light. So it is some half-spaces,
/// and it cuts a straight span in one run of rows, which is known exactly.
class ShadowMap {
 public:
  /// It finds the shadows that fall on `area`, which for a point light must hold the light.
  ShadowMap(const Geometry& geometry, const LightSpace& space, const LightSource& source, Box area);

  /// Walls keep the light within all of these.
  [[nodiscard]] std::span<const HalfSpace> bounds() const { return bounds_; }

  /// Passes `visit` each shadow that may fall in a sector, as half-spaces, while it returns true.
  template <class Visit>
  void forEachShadow(const Sector& sector, Visit visit) const {
    if (shadows_.empty()) return;
    const Hull hull = hullOf(sector);
    for (int y = hull.rows.top; y < hull.rows.bottom; ++y) {
      for (const Shadow& shadow : shadowsIn(hull, y)) {
        if (!visit(std::span(halfSpaces_).subspan(shadow.first, shadow.count))) return;
      }
    }
  }

 private:
  struct Shadow {
    int column;
    std::size_t first;
    std::size_t count;
  };

  /// In cells: all that lies between a sector and the light is within `margin` of this polygon.
  struct Hull {
    std::array<Vec2, 4> corners;
    Vec2 margin;
    Rows rows;
  };
  void addShadow(std::span<const Vec3> corners, int column);
  void addBounds(const Raster<std::uint8_t>& reached);
  [[nodiscard]] Hull hullOf(Sector sector) const;
  [[nodiscard]] std::span<const Shadow> shadowsIn(const Hull& hull, int y) const;

  const World& world_;
  LightSpace space_;
  LightSource source_;
  Vec2 sunwards_;  ///< The longest shadow that the sun can cast, backwards and in cells.
  Rect cells_;
  std::vector<HalfSpace> bounds_;
  std::vector<HalfSpace> halfSpaces_;
  std::vector<Shadow> shadows_;  ///< In reading order.
  std::vector<std::size_t> rowStarts_;
};

}  // namespace gridcast::internal
