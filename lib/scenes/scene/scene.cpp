#include "scenes/scene/scene.hpp"

#include <fmt/format.h>

#include "base/core/error.hpp"
#include "engine/bodies/body_query.hpp"

namespace gridcast::internal {

Shot Scene::shot(std::optional<int> frame) const {
  if (!frame && still) return *still;
  if (!path) throw Error("the scene has no \"path\" to take a frame from");
  if (const auto index = path->indexOf(frame.value_or(0))) return path->shotOf(*index);
  throw Error(fmt::format("the path has no frame {}; its frames run from {} to {}",
                          frame.value_or(0), path->numberOf(0), path->numberOf(path->size() - 1)));
}

double Scene::standingEyeAt(Vec2 point) const {
  const BodyQuery query(world);
  if (!still || (world.relief && !pathStart.baseHasHeight))
    return query.groundFor(point, world.wallHeight / 2) + world.wallHeight / 2;
  const Pose& usual = still->pose;
  const double usualGround = query.groundUnder(usual.position, usual.z);
  const double ground = query.groundFor(point, usual.z - usualGround);
  const double eye = ground + (usual.z - usualGround);
  const bool fits = world.hasSky() || eye < world.tileAt(world.cellAt(point)).ceilingHeight;
  return ground != usualGround && fits ? eye : usual.z;
}

}  // namespace gridcast::internal
