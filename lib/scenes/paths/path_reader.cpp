#include "scenes/paths/path_reader.hpp"

#include <fmt/format.h>

#include "scenes/paths/path_checks.hpp"
#include "scenes/paths/path_kinds.hpp"
#include "scenes/paths/pose_reader.hpp"

namespace gridcast::internal {

CameraPath readPath(const Node& path, const PathContext& context, Warnings& warnings) {
  const std::string_view kind = path.oneOf({"keyframes", "poses", "route", "walk"});
  if (kind.empty()) path.expected("one of the keys keyframes, poses, route or walk in it");
  const PathStyle style{path["interpolation"].name<Interpolation>(Interpolation::Linear),
                        path["ease"].boolean(false), path["loop"].boolean(false), path.location()};
  if ((kind == "poses" || kind == "walk") && (style.eases || style.loops)) {
    path[style.eases ? "ease" : "loop"].fail(
        fmt::format(R"(this goes only with "keyframes" or "route", not with "{}")", kind));
  }
  if (kind == "poses") return readPoses(path[kind], context, warnings);

  CameraPath frames = kind == "walk"    ? readWalk(path[kind], context, warnings)
                      : kind == "route" ? readRoute(path[kind], style, context)
                                        : readKeyframes(path[kind], style, context, warnings);
  const auto locate = [&](int /*index*/) { return path[kind].location(); };
  refuseObstacles(frames, context.world, locate);
  if (kind == "route" && !style.loops)
    warnOfOpenDoor(frames, context.world, path[kind].location(), warnings);
  if (kind == "keyframes")
    warnOfClosedDoors(frames, context.world, limits::kLongestLength, locate, warnings);
  return frames;
}

}  // namespace gridcast::internal
