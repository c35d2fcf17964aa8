#pragma once

#include "engine/geometry/geometry.hpp"
#include "engine/motion/camera_path.hpp"
#include "engine/world/lens.hpp"

namespace gridcast::internal {

/// A picture of the map from above, north up.
class Overhead {
 public:
  /// The textured cells within `cells`, as large as fits into `most` pixels.
  Overhead(const World& world, const Shot& shot, Rect cells, Size most);

  /// The rays, red on the left to green on the right, and the camera.
  void drawFan(const Lens& lens);

  /// Without a fan, a short line shows where it looks.
  void drawCamera();

  /// A red cross at a point, or at the nearest edge of the picture.
  void drawMark(Vec2 point);

  void drawPath(const CameraPath& path);

  /// Sprites and lights.
  void drawFixtures();

  [[nodiscard]] const Bitmap& picture() const { return picture_; }
  [[nodiscard]] Vec2 toPixels(Vec2 point) const { return (point - origin_) * scale_; }

 private:
  void drawEye();
  [[nodiscard]] Color colorAt(Vec2 point) const;
  [[nodiscard]] Color colorOfCell(Cell cell, Vec2 inCell) const;
  [[nodiscard]] Color texelAt(TextureId texture, Vec2 at, double pixelsAcross) const;

  const World& world_;
  const Shot& shot_;
  Geometry geometry_;
  Vec2 origin_;
  double scale_ = 1;       ///< Pixels for each world unit.
  double cellPixels_ = 1;  ///< The shorter side of a cell.
  Bitmap picture_;
};

/// The whole map, as large as fits, or else at a size that shows its textures if it can.
Overhead wholeMap(const World& world, const Shot& shot, std::optional<Size> most = std::nullopt);

/// The inset that `minimap` asks for.
Bitmap drawMinimap(const World& world, const Lens& lens, const Shot& shot);

}  // namespace gridcast::internal
