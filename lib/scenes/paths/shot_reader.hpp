#pragma once

#include <map>
#include <optional>

#include "base/json/node.hpp"
#include "scenes/scene/scene.hpp"

namespace gridcast::internal {

constexpr Range kPitch{-90, 90, Range::End::Excluded, Range::End::Excluded};

/// Only where there may be pits can an eye be at or below 0.
inline Range eyeHeightsIn(const World& world) { return world.relief ? kAnyNumber : kLength; }

double readFov(const Node& fov, const Lens& lens);

/// The `heading`, `bearing` or `look_at` of a camera at `position`, if it has one.
std::optional<double> readHeading(const Node& camera, Vec2 position);

double headingTowards(const Node& target, Vec2 position);

/// Which key of a keyframe gives its direction, or "".
std::string_view directionKeyOf(const Node& keyframe);

/// The scene that a path is read for.
struct PathContext : PathStart {
  explicit PathContext(const Scene& scene)
      : PathStart(scene.pathStart), world(scene.world), lens(scene.lens) {}

  const World& world;
  const Lens& lens;
};

/// Gathers the values that keyframes or poses name into tracks.
class TrackReader {
 public:
  /// A pose's heading is kept as written, so that a manifest replays exactly. A keyframe's is
  /// unwound to the shorter turn, since frames lie between them.
  enum class Turning { Shorter, AsWritten };
  TrackReader(const PathContext& context, Turning turning);

  /// Reads all but the heading. The first call fills in what its keyframe lacks from the scene.
  void readValues(const Node& keyframe, double time);

  /// Reads the heading, which for `look_at` needs the position.
  void readTurn(const Node& keyframe, double time);

  /// Says that the camera has turned by other means, so that the next `turn` counts from here.
  void haveFaced(double heading);

  /// The time of the first keyframe that gave a `z`.
  [[nodiscard]] std::optional<double> firstHeight() const { return firstHeight_; }
  [[nodiscard]] Tracks& tracks() { return tracks_; }

 private:
  void read(Track& track, const Node& value, Range range, double time, double initial);
  void readDoors(const Node& doors, double time);
  void readSprites(const Node& sprites, double time);
  void readPushes(const Node& pushes, double time);
  void refuseBlockedPush(const Node& push, Cell cell, Vec2 slide);
  void readLights(const Node& lights, double time);

  const PathContext& context_;
  Turning turning_;
  std::map<std::string, int, std::less<>> spriteIndices_;
  std::map<std::string, int, std::less<>> lightIndices_;
  std::map<Cell, bool> pushesRunEastWest_;
  std::optional<double> firstHeight_;
  std::optional<double> start_;
  double heading_;
  Tracks tracks_;
};

}  // namespace gridcast::internal
