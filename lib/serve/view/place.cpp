#include "serve/view/place.hpp"

#include <fmt/format.h>

#include "base/core/trig.hpp"
#include "engine/bodies/body_query.hpp"
#include "scenes/paths/shot_reader.hpp"
#include "scenes/paths/shot_update.hpp"

namespace gridcast::internal {
namespace {

double groundUnder(const Pose& pose, const World& world) {
  return BodyQuery(world).groundUnder(pose.position, pose.z);
}

Shot carriedOver(const Node& place, const Scene& scene) {
  const Node pose = place["pose"];
  const World& world = scene.world;
  Shot shot = scene.shot();
  shot.pose = {{pose["x"].number(kAnyNumber), pose["y"].number(kAnyNumber)},
               pose["z"].number(kAnyNumber),
               wrapDegrees(pose["heading"].number(kAnyNumber)),
               pose["pitch"].number(kPitch)};
  // The camera goes along with a floor that has been raised or lowered.
  shot.pose.z += groundUnder(shot.pose, world) - place["ground"].number(kAnyNumber);
  for (const std::string& key : pose["doors"].keys()) {
    const auto numbers = parseNumbers<int>(key, ',', 2);
    if (!numbers) pose["doors"][key].fail(R"(expected a cell, as in "3,2")");
    const Cell cell{numbers->front(), numbers->back()};
    if (world.tileAt(cell).structure == Structure::Door)
      shot.doors[cell] = pose["doors"][key].number(kShare);
  }
  shot.pushes.clear();  // Those of a path's first frame may not suit these doors.
  return shot;
}

}  // namespace

Json placeOf(const Shot& shot, const Scene& scene, int edition) {
  return Json::object({{"edition", edition},
                       {"ground", groundUnder(shot.pose, scene.world)},
                       {"pose", wholePoseOf(shot)}});
}

Shot shotAt(const Node& place, const Scene& scene, int edition) {
  if (place["edition"].integer(0, INT32_MAX, -1) != edition) return carriedOver(place, scene);
  Shot shot = scene.shot();
  const double fov = shot.fov;
  ShotUpdater(scene).update(place["pose"], shot);
  shot.fov = fov;
  return shot;
}

std::string doorKeyOf(Cell cell) { return fmt::format("{},{}", cell.x, cell.y); }

}  // namespace gridcast::internal
