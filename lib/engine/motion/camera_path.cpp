#include "engine/motion/camera_path.hpp"

#include <algorithm>
#include <utility>

#include "base/core/trig.hpp"
#include "engine/bodies/body_query.hpp"

namespace gridcast::internal {

CameraPath::CameraPath(Tracks tracks, double fps, double start, int frameCount)
    : tracks_(std::move(tracks)), fps_(fps), start_(start), size_(frameCount) {}

CameraPath::CameraPath(Tracks tracks, double fps, std::vector<ListedFrame> frames, FrameNotes notes)
    : tracks_(std::move(tracks)),
      fps_(fps),
      size_(static_cast<int>(frames.size())),
      listed_(std::move(frames)),
      notes_(std::move(notes)) {}

int CameraPath::numberOf(int index) const {
  return listed_.empty() ? index : listed_[index].number;
}

std::optional<int> CameraPath::indexOf(int number) const {
  int index = number;
  if (!listed_.empty()) {
    const auto found = std::partition_point(listed_.begin(), listed_.end(),
                                            [&](const auto& f) { return f.number < number; });
    index = static_cast<int>(found - listed_.begin());
  }
  if (index < 0 || index >= size_ || numberOf(index) != number) return std::nullopt;
  return index;
}

double CameraPath::timeOf(int index) const {
  return listed_.empty() ? start_ + index / fps_ : listed_[index].time;
}

double CameraPath::valueOf(const Track& track, int index) const {
  return listed_.empty() ? track.at(tracks_.trackTimeOf(timeOf(index)))
                         : track.heldAt(listed_[index].key);
}

Pose CameraPath::poseOf(int index) const {
  return {.position = {valueOf(tracks_.x, index), valueOf(tracks_.y, index)},
          .z = floorEyes_.empty() ? valueOf(tracks_.z, index) : floorEyes_.heldAt(index),
          .heading = wrapDegrees(listed_.empty() ? tracks_.headingAt(timeOf(index))
                                                 : valueOf(tracks_.heading, index)),
          .pitch = valueOf(tracks_.pitch, index)};
}

void CameraPath::followFloor(const World& world, int endKey) {
  Track eyes;
  for (int index = 0; index < size_; ++index) {
    const Pose pose = poseOf(index);
    const double eye = listed_.empty() || listed_[index].key < endKey
                           ? BodyQuery(world).defaultEyeAt(pose.position)
                           : pose.z;
    if (eyes.empty() || eyes.heldAt(index) != eye) eyes.add(index, eye);
  }
  floorEyes_ = std::move(eyes);
}

Pushes CameraPath::pushesOf(int index) const {
  Pushes pushes;
  for (const auto& [cell, push] : tracks_.pushes)
    pushes[cell] = {valueOf(push.x, index), valueOf(push.y, index)};
  return pushes;
}

Shot CameraPath::shotOf(int index) const {
  const auto now = [&](const Track& track) { return valueOf(track, index); };
  Shot shot{.pose = poseOf(index),
            .fov = now(tracks_.fov),
            .pushes = pushesOf(index),
            .time = timeOf(index)};
  for (const auto& [cell, track] : tracks_.doors) shot.doors[cell] = now(track);
  for (const auto& [sprite, tracks] : tracks_.sprites) {
    Placement& placement = shot.sprites[sprite] = {{now(tracks.x), now(tracks.y)}, now(tracks.z)};
    if (!tracks.heading.empty()) placement.heading = wrapDegrees(now(tracks.heading));
  }
  const double key = listed_.empty() ? tracks_.trackTimeOf(shot.time) + 1e-9 : listed_[index].key;
  for (const auto& [sprite, track] : tracks_.visibility)
    shot.visibility[sprite] = track.heldAt(key) != 0;
  for (const auto& [light, tracks] : tracks_.lights) {
    LightState& state = shot.lights[light] = {.intensity = now(tracks.intensity)};
    if (!tracks.x.empty()) state.position = {{now(tracks.x), now(tracks.y)}, now(tracks.z)};
  }
  return shot;
}

}  // namespace gridcast::internal
