#pragma once

#include <span>
#include <vector>

#include "engine/render/camera.hpp"

namespace gridcast::internal {

/// A sprite turned towards the screen.
struct Billboard {
  int index = 0;
  Vec2 offset;          ///< From the camera.
  Vec2 normal;          ///< Away from the camera.
  double distance = 0;  ///< Along the normal.
  double z = 0;
  double width = 0;
  TextureId texture = kNoTexture;
};

/// A ray meeting a sprite.
struct BillboardHit {
  const Billboard* billboard;
  double steps;
  double u;
};

/// The sprites in front of a camera, sorted into groups of columns so that each column tries few.
class Billboards {
 public:
  Billboards(const World& world, const Shot& shot, const Camera& camera);

  [[nodiscard]] bool empty() const { return inView_.empty(); }

  /// Those on a column's ray, from far to near. Columns must be asked for from left to right.
  std::span<const BillboardHit> hitsOn(int column, const Ray& ray);

 private:
  struct InView {
    Billboard billboard;
    double left;  ///< Degrees from the heading.
    double right;
  };

  void gatherGroup(int column);

  const RayTable& table_;
  std::vector<InView> inView_;
  std::vector<Billboard> group_;
  int groupEnd_ = 0;
  std::vector<BillboardHit> hits_;
};

}  // namespace gridcast::internal
