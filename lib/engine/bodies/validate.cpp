#include "engine/bodies/validate.hpp"

#include <fmt/format.h>

namespace gridcast::internal {

std::optional<Violation> validate(const World& world, const Shot& changes, Arrival arrival,
                                  const ShotWithin& shotWithin) {
  for (const auto& [wall, slide] : changes.pushes) {
    const Vec2 end = world.middleOf(wall) + slide * world.cellSize;
    Box way{end, end};
    way.include(world.middleOf(wall));
    const BodyQuery query(world,
                          shotWithin({way.least - world.cellSize, way.most + world.cellSize}));
    if (const auto obstacle = query.obstacleToPush(wall, slide, arrival))
      return Violation{fmt::format("the wall of cell {} {}", toString(wall), *obstacle), end};
  }
  const Vec2 place = changes.pose.position;
  const BodyQuery query(world, shotWithin({place, place}));
  if (const auto obstacle = query.obstacleToCamera(place, changes.pose.z))
    return Violation{fmt::format("the camera at ({:g}, {:g}) {}", place.x, place.y, *obstacle),
                     place};
  return std::nullopt;
}

}  // namespace gridcast::internal
