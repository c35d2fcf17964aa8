#include "scene/path_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <functional>

#include "geometry/geometry.hpp"
#include "motion/door_check.hpp"
#include "motion/route.hpp"
#include "scene/document.hpp"
#include "scene/scene_keys.hpp"
#include "text/line_reader.hpp"
#include "text/text_file.hpp"

namespace gridcast::internal {
namespace {

/// 0.7 s at 10 fps is 6.999999999999999 steps in binary, and must count as 7.
constexpr double kRoundingSlack = 1e-6;

double readFps(const Node& path) { return path["fps"].number({1e-3, 1e6}, 30); }

int frameCount(double steps, const Location& where) {
  if (steps < limits::kFrames) return static_cast<int>(steps) + 1;
  throw Error(where, fmt::format("the path has {:.0f} frames; the limit is {}",
                                 std::floor(steps) + 1, withCommas(limits::kFrames)));
}

/// Where the frame with some index was written.
using Locate = std::function<Location(int index)>;

void refuseObstacles(const CameraPath& path, const World& world, const Locate& locate) {
  const DoorStates doorsAsInLegend;
  for (int index = 0; index < path.size(); ++index) {
    const Pose pose = path.poseOf(index);
    if (const auto obstacle = Geometry(world, doorsAsInLegend, path.pushesOf(index))
                                  .obstacleAt(pose.position, pose.z)) {
      throw Error(locate(index),
                  fmt::format("at frame {} (time {:g} s) the camera at ({:g}, {:g}) {}",
                              path.numberOf(index), path.timeOf(index), pose.position.x,
                              pose.position.y, *obstacle));
    }
  }
}

void warnOfClosedDoors(const CameraPath& path, const World& world, double longestStep,
                       const Locate& locate, Warnings& warnings) {
  const auto crossing = findDoorCrossing(path, world, longestStep);
  if (!crossing) return;
  const auto [index, door] = *crossing;
  warnings.push_back(messageAt(
      locate(index),
      fmt::format(R"(between frames {} and {} the camera goes through the closed door in cell {}; )"
                  R"("doors": {{"{},{}": 1}} opens it)",
                  path.numberOf(index - 1), path.numberOf(index), toString(door), door.x, door.y)));
}

void warnOfOpenDoor(const CameraPath& route, const World& world, const Location& where,
                    Warnings& warnings) {
  const auto door = doorOpenAtStart(route, world);
  if (!door) return;
  warnings.push_back(messageAt(
      where,
      fmt::format("the route starts so near the door in cell {} that it has begun to open in "
                  "frame 0; start two cells or more from that cell to see it closed",
                  toString(*door))));
}

CameraPath readKeyframes(const Node& path, Interpolation interpolation,
                         const PathContext& context) {
  const std::vector<Node> keyframes = path["keyframes"].items("a list of at least one keyframe", 1);
  TrackReader reader(context, TrackReader::Turning::Shorter);
  std::vector<double> times;
  for (const Node& keyframe : keyframes) {
    if (!keyframe.isObject()) keyframe.expected("a keyframe: an object with \"time\"");
    keyframe.allowKeys(keys::kKeyframe);
    const double time = keyframe["time"].number(kAnyNumber);
    constexpr double kShortestGap = 1e-9;  // Keeps speeds finite.
    if (!times.empty() && time - times.back() < kShortestGap) {
      keyframe["time"].expected(
          fmt::format("a time later than that of the keyframe before, {}", times.back()));
    }
    times.push_back(time);
    reader.readValues(keyframe, time);
  }
  Tracks& tracks = reader.tracks();
  if (interpolation == Interpolation::Smooth) tracks.smooth(times.back());
  // Headings come last, since `look_at` needs to know where the camera is at its time.
  for (std::size_t i = 0; i < times.size(); ++i) reader.readTurn(keyframes[i], times[i]);
  if (interpolation == Interpolation::Smooth) tracks.heading.smooth(times.back());

  const double fps = readFps(path);
  const int frames =
      frameCount((times.back() - times.front()) * fps + kRoundingSlack, path.location());
  CameraPath result(std::move(tracks), fps, times.front(), frames);
  if (context.world.relief && !context.baseHasHeight && !reader.firstHeight())
    result.followFloor(context.world, frames);
  return result;
}

class PoseList {
 public:
  PoseList(const PathContext& context, double fps)
      : context_(context),
        world_(context.world),
        reader_(context, TrackReader::Turning::AsWritten),
        fps_(fps) {}

  void add(const Node& pose) {
    if (!pose.isObject())
      pose.expected(R"(a pose: an object such as {"x": 1.5, "y": 2.5, "heading": 90})");
    pose.allowKeys(keys::kPose);
    const auto key = static_cast<int>(frames_.size());
    const int number = pose["frame"].integer(0, limits::kFrames - 1,
                                             frames_.empty() ? 0 : frames_.back().number + 1);
    frameCount(std::max(key, number), pose.location());
    frames_.push_back({number, key, pose["time"].number(kAnyNumber, number / fps_)});
    reader_.readValues(pose, key);
    reader_.readTurn(pose, key);
  }

  /// `locatePose` takes a pose's place in the list.
  CameraPath finish(const Location& where, const Locate& locatePose, Warnings& warnings) {
    if (frames_.empty()) throw Error(where, "found no poses; expected at least one");
    std::stable_sort(frames_.begin(), frames_.end(),
                     [](const auto& a, const auto& b) { return a.number < b.number; });
    const auto twin =
        std::adjacent_find(frames_.begin(), frames_.end(),
                           [](const auto& a, const auto& b) { return a.number == b.number; });
    if (twin != frames_.end()) {
      throw Error(
          locatePose(twin[1].key),
          fmt::format("this pose and that at {} are both frame {}; each frame can have only one",
                      locatePose(twin[0].key).place, twin->number));
    }
    CameraPath path(std::move(reader_.tracks()), fps_, frames_);
    if (world_.relief && !context_.baseHasHeight)
      path.followFloor(world_, static_cast<int>(reader_.firstHeight().value_or(limits::kFrames)));
    const auto locate = [&](int index) { return locatePose(frames_[index].key); };
    refuseObstacles(path, world_, locate);
    constexpr double kLongestStep = 1;  // Poses further apart may well be unrelated views.
    warnOfClosedDoors(path, world_, kLongestStep, locate, warnings);
    return path;
  }

 private:
  const PathContext& context_;
  const World& world_;
  TrackReader reader_;
  double fps_;
  std::vector<ListedFrame> frames_;
};

CameraPath readPoses(const Node& path, const PathContext& context, Warnings& warnings) {
  const Node poses = path["poses"];
  PoseList list(context, readFps(path));
  for (std::size_t i = 0, count = poses.length("a list of poses"); i < count; ++i)
    list.add(poses.at(i));
  return list.finish(
      poses.location(), [&](int key) { return poses.at(key).location(); }, warnings);
}

/// Solids are left to the search, since a route may pass over or under them.
std::optional<std::string> obstacleToWalker(const World& world, Vec2 point) {
  const Geometry geometry(world);
  const Cell cell = world.cellAt(point);
  return geometry.isBlocked(cell) ? geometry.obstacleAt(point, world.tileAt(cell).floorHeight)
                                  : std::nullopt;
}

CameraPath readRoute(const Node& path, const PathContext& context) {
  const World& world = context.world;
  const Node plan = path["route"];
  plan.allowKeys(keys::kRoute);
  const double speed = plan["speed"].number(kLength, 1.5 * world.cellSize.x);
  std::optional<Route> route;
  for (const Node& via : plan["via"].items("a list of at least two points [x, y]", 2)) {
    const Vec2 point = via.point();
    const std::string name = fmt::format("the point ({}, {})", point.x, point.y);
    if (const auto obstacle = obstacleToWalker(world, point))
      via.fail(fmt::format("{} {}", name, *obstacle));
    if (!route)
      route.emplace(world, point,
                    context.baseHasHeight ? std::optional(context.base.pose.z) : std::nullopt);
    if (!blame(via.location(), [&] { return route->continueTo(point); })) {
      via.fail(fmt::format(
          "{} is unreachable: no way through open cells and doors leads there{}", name,
          Walker::isNeededIn(world) ? " that goes round solids, has room for the eye, and takes no "
                                      "step above a third of the wall height"
                                    : ""));
    }
  }
  Route::Walk walk = route->walk(context.base, speed);
  const double fps = readFps(path);
  // The last step is cut short, so that the last frame is on the last point.
  const double steps = std::max(0.0, std::ceil(walk.duration * fps - kRoundingSlack));
  return {std::move(walk.tracks), fps, 0, frameCount(steps, path.location())};
}

}  // namespace

CameraPath readPath(const Node& path, const PathContext& context, Warnings& warnings) {
  path.allowKeys(keys::kPath);
  const std::string_view kind = path.oneOf({"keyframes", "poses", "route"});
  if (kind.empty()) path.expected("one of the keys keyframes, poses or route in it");
  const auto interpolation = path["interpolation"].name<Interpolation>(Interpolation::Linear);
  if (kind == "poses") return readPoses(path, context, warnings);

  CameraPath frames =
      kind == "route" ? readRoute(path, context) : readKeyframes(path, interpolation, context);
  const auto locate = [&](int /*index*/) { return path[kind].location(); };
  refuseObstacles(frames, context.world, locate);
  if (kind == "route") {
    warnOfOpenDoor(frames, context.world, path[kind].location(), warnings);
  } else {
    warnOfClosedDoors(frames, context.world, limits::kLongestLength, locate, warnings);
  }
  return frames;
}

CameraPath readPosesFile(const fs::path& file, const Node& path, const PathContext& context,
                         Warnings& warnings) {
  path.allowKeys(keys::kPath);
  const std::string name = inputName(file);
  PoseList list(context, readFps(path));
  LineReader lines(file);
  std::vector<int> lineNumbers;
  while (const auto line = lines.next()) {
    const std::string_view text = plainText(*line, name, lines.number());
    const std::string_view content = trimmed(text);
    const bool isBlockComment =
        content.starts_with("/*") && content.find("*/") == content.size() - 2;
    if (content.empty() || content.starts_with("//") || content.starts_with('#') || isBlockComment)
      continue;
    if (!content.starts_with('{') || content.find('}') == std::string_view::npos ||
        content.find('\r') != std::string_view::npos) {
      throw Error(
          {name, fmt::format("line {}", lines.number())},
          fmt::format(
              "found {}; expected JSON Lines: one whole object on each line, ending in LF or CRLF",
              inQuotes(content)));
    }
    const Origin origin{name, file.parent_path(), fmt::format("line {} ", lines.number())};
    list.add(Document::parse(text, origin, lines.number()).root());
    lineNumbers.push_back(lines.number());
  }
  const auto locate = [&](int key) {
    return Location{name, fmt::format("line {}", lineNumbers[key])};
  };
  return list.finish({name}, locate, warnings);
}

}  // namespace gridcast::internal
