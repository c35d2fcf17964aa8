#pragma once

#include <span>
#include <vector>

#include "engine/geometry/geometry.hpp"
#include "engine/render/camera.hpp"

namespace gridcast::internal {

/// A hit as one column draws it. That differs from the hit only in strips wider than a column.
struct DrawnHit {
  double depth = 0;
  double u = 0;
};

/// Casts a camera's rays into the geometry, and tells what each column sees.
class Caster {
 public:
  struct Scratch {
    std::vector<Hit> hits;
    std::vector<Hit> hitsInCell;
  };

  Caster(const Geometry& geometry, const Camera& camera, Scratch& scratch)
      : geometry_(geometry),
        camera_(camera),
        start_(geometry.world().cellAt(camera.pose().position)),
        highestTop_(geometry.highestTop()),
        hits_(scratch.hits),
        hitsInCell_(scratch.hitsInCell) {}

  /// Moves on to a column, casting a ray if that begins a new strip.
  void look(int column);

  [[nodiscard]] const LensRay& lensRay() const { return camera_.table().strip(strip_); }
  [[nodiscard]] const ViewRay& ray() const { return ray_; }

  /// Near to far, as far as anything can be seen.
  [[nodiscard]] std::span<const Hit> hits() const { return hits_; }
  /// One of those, and its neighbours that are equally far.
  [[nodiscard]] std::span<const Hit> hitsAround(const Hit& hit) const;
  [[nodiscard]] DrawnHit drawn(const Hit& hit) const;

 private:
  double reachAfter(const Hit& hit);

  Geometry geometry_;
  const Camera& camera_;
  Cell start_;
  double highestTop_;
  int column_ = 0;
  int strip_ = -1;
  ViewRay ray_;
  std::vector<Hit>& hits_;
  std::vector<Hit>& hitsInCell_;

  // The range of slopes, in height a step, of the lines of sight that nothing blocks yet.
  double leastClimb_ = 0;
  double mostClimb_ = 0;
};

}  // namespace gridcast::internal
