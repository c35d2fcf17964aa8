#pragma once

#include "engine/render/overhead.hpp"
#include "imaging/image/image.hpp"
#include "scenes/scene/scene.hpp"

namespace gridcast::internal {

/// The map from above, or of a large one the part around the camera. What lies under the rays is
/// kept from frame to frame.
class MapPanel {
 public:
  /// The scene must outlive it, and so must the path, which may be null.
  MapPanel(const Scene& scene, const CameraPath* path) : scene_(scene), path_(path) {}
  MapPanel(const MapPanel&) = delete;
  MapPanel& operator=(const MapPanel&) = delete;
  ~MapPanel() = default;

  [[nodiscard]] Image draw(const Shot& shot);

  /// The part of the world that the last picture shows.
  [[nodiscard]] Box area() const;

 private:
  [[nodiscard]] Rect cellsAround(Vec2 point) const;

  const Scene& scene_;
  const CameraPath* path_;
  Shot shot_;  ///< The one that `ground_` looks at.
  Rect cells_;
  std::optional<Overhead> ground_;
};

}  // namespace gridcast::internal
