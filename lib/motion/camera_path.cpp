#include "motion/camera_path.hpp"

#include <algorithm>
#include <utility>

#include "core/trig.hpp"

namespace gridcast::internal {

void Tracks::smooth(double pathEnd) {
  for (Track* track : {&x, &y, &z, &heading, &pitch, &fov}) track->smooth(pathEnd);
  for (auto& door : doors) door.second.smooth(pathEnd);
  for (auto& [index, sprite] : sprites) {
    for (Track* track : {&sprite.x, &sprite.y, &sprite.z}) track->smooth(pathEnd);
  }
}

CameraPath::CameraPath(Tracks tracks, double fps, double start, int frameCount)
    : tracks_(std::move(tracks)), fps_(fps), start_(start), size_(frameCount) {}

CameraPath::CameraPath(Tracks tracks, double fps, std::vector<ListedFrame> frames)
    : tracks_(std::move(tracks)),
      fps_(fps),
      size_(static_cast<int>(frames.size())),
      listed_(std::move(frames)) {}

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
  return listed_.empty() ? track.at(timeOf(index)) : track.heldAt(listed_[index].key);
}

Pose CameraPath::poseOf(int index) const {
  return {.position = {valueOf(tracks_.x, index), valueOf(tracks_.y, index)},
          .z = valueOf(tracks_.z, index),
          .heading = wrapDegrees(valueOf(tracks_.heading, index)),
          .pitch = valueOf(tracks_.pitch, index)};
}

Shot CameraPath::shotOf(int index) const {
  Shot shot{.pose = poseOf(index), .fov = valueOf(tracks_.fov, index)};
  for (const auto& [cell, track] : tracks_.doors) shot.doors[cell] = valueOf(track, index);
  for (const auto& [sprite, tracks] : tracks_.sprites) {
    shot.sprites[sprite] = {{valueOf(tracks.x, index), valueOf(tracks.y, index)},
                            valueOf(tracks.z, index)};
  }
  return shot;
}

}  // namespace gridcast::internal
