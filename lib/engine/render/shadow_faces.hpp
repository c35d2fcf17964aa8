#pragma once

#include <functional>
#include <span>

#include "engine/render/shadow_map.hpp"

namespace gridcast::internal {

/// Finds the faces in a cell that cast one light's shadows. Whatever passes through a solid must
/// leave it, so the faces turned away from the light suffice. Whatever passes through the ground or
/// the ceiling must cross a riser, one way or the other, so those need no level faces.
class ShadowFaces {
 public:
  /// Takes the corners of a flat, convex face, in order round it.
  using OnFace = std::function<void(std::span<const Vec3> corners)>;

  ShadowFaces(const Geometry& geometry, const LightSource& source, OnFace onFace);

  /// Whether a cell is solid from top to bottom. Its neighbours have the faces for it.
  [[nodiscard]] bool isFull(Cell cell) const;
  void findIn(Cell cell);

 private:
  void addUpright(Vec2 from, Vec2 to, double base, double top) const;
  void addFlat(std::span<const Vec2> outline, double height);
  void addBorder(Cell cell, Face face) const;
  void addDoor(Cell cell) const;
  void addPolygon(const Prism& prism, const Tile& tile);
  void addCylinder(const Prism& prism, const Circle& circle, const Tile& tile);

  const Geometry& geometry_;
  const World& world_;
  LightSource source_;
  OnFace onFace_;
  std::vector<Vec2> outline_;
  std::vector<Vec3> corners_;
};

}  // namespace gridcast::internal
