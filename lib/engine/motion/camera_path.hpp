#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "engine/motion/action.hpp"
#include "engine/motion/tracks.hpp"

namespace gridcast::internal {

/// A frame of a path that lists its frames one by one.
struct ListedFrame {
  int number = 0;
  int key = 0;  ///< Its place in the list, which serves as the time of its keys.
  double time = 0;
};

/// What a manifest tells of the frames besides their shots.
struct FrameNotes {
  std::optional<std::vector<Action>> actions;  ///< Of a walk: one for each frame but the last.
  std::map<int, std::string> data;             ///< JSON, by frame number.
};

/// The frames of a scene. Keyframes, poses, routes and walks all come down to tracks.
class CameraPath {
 public:
  /// Frames 1 / fps apart from `start`; the tracks hold after their last keys.
  CameraPath(Tracks tracks, double fps, double start, int frameCount);

  /// The listed frames, in order of number.
  CameraPath(Tracks tracks, double fps, std::vector<ListedFrame> frames, FrameNotes notes = {});

  [[nodiscard]] double fps() const { return fps_; }
  [[nodiscard]] int size() const { return size_; }
  [[nodiscard]] const FrameNotes& notes() const { return notes_; }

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
  FrameNotes notes_;
  Track floorEyes_;  ///< By index; empty unless the eye follows the floor.
};

}  // namespace gridcast::internal
