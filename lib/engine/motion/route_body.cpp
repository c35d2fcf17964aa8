#include "engine/motion/route_body.hpp"

#include <cmath>

namespace gridcast::internal {

std::optional<double> RouteBody::stand(Vec2 point, double feet, double clearance) const {
  const double ground = groundUnder(point, feet + highestStep());
  if (std::abs(ground - feet) > highestStep() || !query_.hasRoom(point, ground, body_, clearance))
    return std::nullopt;
  return ground;
}

std::optional<double> RouteBody::walk(Vec2 from, Vec2 to, double feet, double clearance) const {
  constexpr int kStridesInCell = 16;
  const int strides = 1 + static_cast<int>(kStridesInCell * length(to - from));
  std::optional<double> ground = feet;
  for (int i = 1; ground && i < strides; ++i)
    ground = stand(interpolate(from, to, 1.0 * i / strides), *ground, clearance);
  return ground ? stand(to, *ground, 0) : ground;
}

}  // namespace gridcast::internal
