#pragma once

#include <optional>
#include <span>
#include <vector>

#include "render/camera.hpp"

namespace gridcast {

/// A sprite turned towards the screen.
struct Billboard {
  int index = 0;
  Vec2 offset;          ///< From the camera.
  Vec2 normal;          ///< Away from the camera.
  double distance = 0;  ///< Along the normal.
  double z = 0;
  double width = 0;

  struct Meeting {
    double steps;
    double u;
  };
  [[nodiscard]] std::optional<Meeting> meet(const Ray& ray) const {
    const double speed = dot(ray.direction, normal);
    if (speed <= 0) return std::nullopt;
    const double steps = distance / speed;
    const double u = dot(ray.direction * steps - offset, rightOf(normal)) / width + 0.5;
    return u >= 0 && u < 1 ? std::optional(Meeting{steps, u}) : std::nullopt;
  }
};

/// The sprites in front of a camera, sorted into groups of columns so that each column tries few.
class Billboards {
 public:
  Billboards(const World& world, const Shot& shot, const Camera& camera);

  /// Those that may cover a column, from far to near. Columns must be asked for from left to right.
  std::span<const Billboard> near(int column);

 private:
  struct Seen {
    Billboard billboard;
    double left;  ///< Degrees from the heading.
    double right;
  };

  const RayTable& table_;
  std::vector<Seen> seen_;
  std::vector<Billboard> group_;
  int groupEnd_ = 0;
};

}  // namespace gridcast
