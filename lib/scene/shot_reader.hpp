#pragma once

#include <map>
#include <optional>

#include "json/node.hpp"
#include "motion/camera_path.hpp"
#include "world/lens.hpp"

namespace gridcast::internal {

constexpr Range kPitch{-90, 90, Range::End::Excluded, Range::End::Excluded};

double readFov(const Node& fov, const Lens& lens);

/// The `heading`, `bearing` or `look_at` of a camera at `position`, if it has one.
std::optional<double> readHeading(const Node& camera, Vec2 position);

/// What a path starts from.
struct PathContext {
  const World& world;
  const Lens& lens;
  Shot base;
  bool baseHasPosition = false;
  bool fovIsFixed = false;  ///< By `--fov`, which beats keyframes.
};

/// Gathers the values that keyframes or poses name into tracks.
class TrackReader {
 public:
  explicit TrackReader(const PathContext& context);

  /// Reads all but the heading. The first call fills in what its keyframe lacks from the scene.
  void readValues(const Node& keyframe, double time);

  /// Reads the heading, which for `look_at` needs the position. A pose's is kept as written, so
  /// that a manifest replays exactly; a keyframe's is unwound to the shorter turn.
  enum class Turning { Shorter, AsWritten };
  void readTurn(const Node& keyframe, double time, Turning turning);

  [[nodiscard]] Tracks& tracks() { return tracks_; }

 private:
  void read(Track& track, const Node& value, Range range, double time, double initial);
  void readDoors(const Node& doors, double time);
  void readSprites(const Node& sprites, double time);

  const PathContext& context_;
  std::map<std::string, int, std::less<>> spriteIndices_;
  std::optional<double> start_;
  double heading_;
  Tracks tracks_;
};

}  // namespace gridcast::internal
