#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "engine/bodies/body.hpp"
#include "engine/motion/action.hpp"
#include "engine/motion/timeline.hpp"
#include "engine/motion/tracks.hpp"

namespace gridcast::internal {

/// A frame of a path that lists its frames one by one.
struct ListedFrame {
  int number = 0;
  int key = 0;  ///< Its place in the list, which serves as the time of its keys.
  double time = 0;
  Arrival arrival = Arrival::Continued;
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
  [[nodiscard]] Shot shotOf(int index) const;

  /// The shot of `to`, less some or all of the things that are as in the frame `from`.
  [[nodiscard]] Shot changesBetween(int from, int to) const;

  [[nodiscard]] Arrival arrivalOf(int index) const {
    if (index == 0) return Arrival::Cut;
    return isListed() ? listed_[index].arrival : Arrival::Continued;
  }

  /// A list has nothing between its frames.
  [[nodiscard]] bool isListed() const { return !listed_.empty(); }

  /// The place of the camera at a share of the time from the frame before to this one.
  [[nodiscard]] Pose poseBefore(int index, double share) const;

  [[nodiscard]] const Timeline& events() const { return events_; }
  void setEvents(Timeline events) { events_ = std::move(events); }

  /// Takes each frame's height of the eye from its index.
  void setEyes(const std::function<double(int)>& eyeOf);

  /// Gives the eye its default height in each frame. In a list, that ends at `endKey`.
  void followFloor(const World& world, double endKey);
  [[nodiscard]] bool eyeFollowsFloor(int index) const { return keyOf(index) < followsFloorUntil_; }

  /// Gives the sprites and lights that follow the floor their heights, in each frame.
  void placeOverFloors(const World& world);

 private:
  /// A frame's time in the tracks.
  [[nodiscard]] double keyOf(int index) const;
  [[nodiscard]] Shot cameraOf(int index) const;
  void setHeights(int index, Shot& shot) const;
  [[nodiscard]] double valueOf(const Track& track, int index) const;

  Tracks tracks_;
  Timeline timeline_;  ///< In the time of the tracks,
  Timeline events_;    ///< and in that of the frames.
  double fps_;
  double start_ = 0;
  int size_;
  std::vector<ListedFrame> listed_;
  FrameNotes notes_;
  Track eyes_;  ///< By index. If it has keys, it takes the place of the track of `z`.
  double followsFloorUntil_ = -kInfinity;
  std::map<int, Track> spriteFloors_;  ///< By sprite, and then by index.
  std::map<int, Track> lightHeights_;
};

}  // namespace gridcast::internal
