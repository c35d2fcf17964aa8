#include "scenes/paths/path_reader.hpp"

#include <fmt/format.h>

#include "scenes/paths/path_checks.hpp"
#include "scenes/paths/path_kinds.hpp"
#include "scenes/paths/pose_reader.hpp"

namespace gridcast::internal {
namespace {

void refuseKeysOfOtherKinds(const Node& path, std::string_view kind, const PathStyle& style) {
  const auto refuse = [&](std::string_view key, std::string_view kinds) {
    path[key].fail(fmt::format(R"(this goes only with {}, not with "{}")", kinds, kind));
  };
  if ((kind == "poses" || kind == "walk") && (style.eases || style.loops))
    refuse(style.eases ? "ease" : "loop", R"("keyframes" or "route")");
  if (kind != "keyframes" && style.followsGround) refuse("follow_ground", R"("keyframes")");
  if ((kind == "keyframes" || kind == "poses") && path["events"])
    refuse("events", R"("route" or "walk")");
}

/// The push is the cause to name, even if the path cannot be made without it.
template <class Read>
[[noreturn]] void refuseWithPath(const BlockedPath& push, Read read) {
  std::optional<CameraPath> path;
  try {
    path = read();
  } catch (const BlockedPath& later) {
    if (later.path() != nullptr) path = *later.path();
  }
  throw path ? push.along(*std::move(path)) : BlockedPath(push);
}

}  // namespace

CameraPath readPath(const Node& path, const PathContext& context, Warnings& warnings) {
  const std::string_view kind = path.oneOf({"keyframes", "poses", "route", "walk"});
  if (kind.empty()) path.expected("one of the keys keyframes, poses, route or walk in it");
  const PathStyle style{path["interpolation"].name<Interpolation>(Interpolation::Linear),
                        path["ease"].boolean(false), path["loop"].boolean(false),
                        path["follow_ground"].boolean(false), path.location()};
  refuseKeysOfOtherKinds(path, kind, style);
  if (kind == "poses") return readPoses(path[kind], context, warnings);

  const Events events(path["events"], style.interpolation, context.world, warnings);
  const auto read = [&] {
    return kind == "walk"    ? readWalk(path[kind], events, context, warnings)
           : kind == "route" ? readRoute(path[kind], style, events, context)
                             : readKeyframes(path[kind], style, context, warnings);
  };
  if (const auto& blocked = events.blockedPush()) refuseWithPath(*blocked, read);
  CameraPath frames = read();
  frames.placeOverFloors(context.world);
  const auto locate = [&](int /*index*/) { return path[kind].location(); };
  refuseObstacles(frames, context.world, locate);
  if (kind == "route" && !style.loops)
    warnOfOpenDoor(frames, context.world, path[kind].location(), warnings);
  if (kind == "keyframes" || path["events"])
    warnOfCrossing(frames, context.world, locate, warnings);
  return frames;
}

}  // namespace gridcast::internal
