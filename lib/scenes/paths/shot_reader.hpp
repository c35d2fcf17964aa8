#pragma once

#include <optional>

#include "base/json/node.hpp"
#include "scenes/paths/world_track_reader.hpp"
#include "scenes/scene/scene.hpp"

namespace gridcast::internal {

constexpr Range kPitch{-90, 90, Range::End::Excluded, Range::End::Excluded};

/// Only where there may be pits can an eye be at or below 0.
inline Range eyeHeightsIn(const World& world) { return world.relief ? kAnyNumber : kLength; }

double readFov(const Node& fov, const Lens& lens);

/// The heading that a `heading` or `bearing` gives, not wrapped.
std::optional<double> writtenHeadingOf(const Node& camera);

/// The `heading`, `bearing` or `look_at` of a camera at `position`, if it has one.
std::optional<double> readHeading(const Node& camera, Vec2 position);

double headingTowards(const Node& target, Vec2 position);

/// Which key of a keyframe gives its direction, or "".
std::string_view directionKeyOf(const Node& keyframe);

/// The scene that a path is read for.
struct PathContext : PathStart {
  explicit PathContext(const Scene& scene)
      : PathStart(scene.pathStart), world(scene.world), lens(scene.lens) {}

  /// The `z` of `player`.
  [[nodiscard]] std::optional<double> startingEye() const {
    return baseHasHeight ? std::optional(base.pose.z) : std::nullopt;
  }

  const World& world;
  const Lens& lens;
};

/// Gathers the values that keyframes or poses name into tracks.
class TrackReader {
 public:
  /// A pose's heading is kept as written, so that a manifest replays exactly. A keyframe's is
  /// unwound to the shorter turn, since frames lie between them.
  TrackReader(const PathContext& context, Playback playback);
  TrackReader(const TrackReader&) = delete;
  TrackReader& operator=(const TrackReader&) = delete;
  ~TrackReader() = default;

  /// Reads all but the heading. The first call fills in what its keyframe lacks from the scene.
  void readValues(const Node& keyframe, double time);

  /// Reads the heading, which for `look_at` needs the position.
  void readTurn(const Node& keyframe, double time);

  /// Puts the doors, sprites, walls and lights of a list of poses back as the scene has them.
  void resetWorld(double time) { worldReader_.reset(time); }

  /// Says that the camera has turned by other means, so that the next `turn` counts from here.
  void haveFaced(double heading);

  /// The time of the first keyframe that gave a `z`.
  [[nodiscard]] std::optional<double> firstHeight() const { return firstHeight_; }
  [[nodiscard]] Tracks& tracks() { return tracks_; }
  [[nodiscard]] const Warnings& warnings() const { return warnings_; }

  /// Throws a BlockedPath with this path, if a push had to be left out of it.
  void refuseLeftOutPush(const CameraPath& path) const;

 private:
  void warnOfWholeTurn(const Node& keyframe, std::string_view key);

  const PathContext& context_;
  Playback playback_;
  Tracks tracks_;
  Warnings warnings_;
  WorldTrackReader worldReader_;
  std::optional<double> firstHeight_;
  std::optional<double> start_;
  double heading_;
  std::optional<double> writtenHeading_;  ///< Not wrapped. None after any other kind of direction.
};

}  // namespace gridcast::internal
