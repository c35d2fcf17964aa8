#pragma once

#include <map>
#include <optional>
#include <vector>

#include "motion/track.hpp"
#include "world/shot.hpp"

namespace gridcast::internal {

struct SpriteTracks {
  Track x;
  Track y;
  Track z;
  Track heading;  ///< Empty for a sprite without views.
};

struct PushTracks {
  Track x;
  Track y;
};

struct LightTracks {
  Track x;  ///< These three are empty for a lamp on the camera.
  Track y;
  Track z;
  Track intensity;
};

/// A Shot over time. Unless it says otherwise, every track has at least one key.
struct Tracks {
  Track x;
  Track y;
  Track z;
  Track heading;  ///< Not wrapped, so that it interpolates.
  Track pitch;
  Track fov;
  std::map<Cell, Track> doors;
  std::map<int, SpriteTracks> sprites;
  std::map<Cell, PushTracks> pushes;
  std::map<int, LightTracks> lights;

  void smooth(double pathEnd);
};

/// A frame of a path that lists its frames one by one.
struct ListedFrame {
  int number = 0;
  int key = 0;  ///< Its place in the list, which serves as the time of its keys.
  double time = 0;
};

/// The frames of a scene. Keyframes, poses and routes all come down to tracks.
class CameraPath {
 public:
  /// Frames 1 / fps apart from `start`; the tracks hold after their last keys.
  CameraPath(Tracks tracks, double fps, double start, int frameCount);

  /// The listed frames, in order of number.
  CameraPath(Tracks tracks, double fps, std::vector<ListedFrame> frames);

  [[nodiscard]] double fps() const { return fps_; }
  [[nodiscard]] int size() const { return size_; }

  /// A frame's index is its number, unless the path is a list with gaps.
  [[nodiscard]] int numberOf(int index) const;
  [[nodiscard]] std::optional<int> indexOf(int number) const;

  [[nodiscard]] double timeOf(int index) const;
  [[nodiscard]] Pose poseOf(int index) const;
  [[nodiscard]] Pushes pushesOf(int index) const;
  [[nodiscard]] Shot shotOf(int index) const;

  /// Puts the eye at its usual height above the floor in each frame. In a list, that ends at
  /// `endKey`.
  void followFloor(const World& world, int endKey);

 private:
  [[nodiscard]] double valueOf(const Track& track, int index) const;

  Tracks tracks_;
  double fps_;
  double start_ = 0;
  int size_;
  std::vector<ListedFrame> listed_;
  Track floorEyes_;  ///< By index; empty unless the eye follows the floor.
};

}  // namespace gridcast::internal
