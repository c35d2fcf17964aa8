#include "engine/motion/camera_path.hpp"

#include <algorithm>
#include <utility>

#include "base/core/trig.hpp"
#include "engine/bodies/body_query.hpp"
#include "engine/geometry/light_height.hpp"

namespace gridcast::internal {

CameraPath::CameraPath(Tracks tracks, double fps, double start, int frameCount)
    : tracks_(std::move(tracks)),
      timeline_(std::exchange(tracks_.world, {}), Playback::Interpolated),
      fps_(fps),
      start_(start),
      size_(frameCount) {}

CameraPath::CameraPath(Tracks tracks, double fps, std::vector<ListedFrame> frames, FrameNotes notes)
    : tracks_(std::move(tracks)),
      timeline_(std::exchange(tracks_.world, {}), Playback::Held),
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

double CameraPath::keyOf(int index) const {
  return listed_.empty() ? tracks_.trackTimeOf(timeOf(index)) : listed_[index].key;
}

double CameraPath::valueOf(const Track& track, int index) const {
  return listed_.empty() ? track.at(keyOf(index)) : track.heldAt(keyOf(index));
}

Pose CameraPath::poseOf(int index) const {
  return {.position = {valueOf(tracks_.x, index), valueOf(tracks_.y, index)},
          .z = eyes_.empty() ? valueOf(tracks_.z, index) : eyes_.heldAt(index),
          .heading = wrapDegrees(listed_.empty() ? tracks_.headingAt(timeOf(index))
                                                 : valueOf(tracks_.heading, index)),
          .pitch = valueOf(tracks_.pitch, index)};
}

Pose CameraPath::poseBefore(int index, double share) const {
  const double key = tracks_.trackTimeOf(interpolate(timeOf(index - 1), timeOf(index), share));
  return {{tracks_.x.at(key), tracks_.y.at(key)},
          eyes_.empty() ? tracks_.z.at(key)
                        : interpolate(eyes_.heldAt(index - 1), eyes_.heldAt(index), share)};
}

Shot CameraPath::cameraOf(int index) const {
  return {.pose = poseOf(index), .fov = valueOf(tracks_.fov, index), .time = timeOf(index)};
}

void CameraPath::setHeights(int index, Shot& shot) const {
  for (auto& [sprite, placement] : shot.sprites) {
    const auto floors = spriteFloors_.find(sprite);
    if (placement.followsFloor && floors != spriteFloors_.end())
      placement.z = floors->second.heldAt(index);
  }
  for (auto& [light, state] : shot.lights) {
    const auto heights = lightHeights_.find(light);
    if (state.followsFloor && heights != lightHeights_.end())
      state.position->z = heights->second.heldAt(index);
  }
}

Shot CameraPath::shotOf(int index) const {
  Shot shot = cameraOf(index);
  timeline_.apply(keyOf(index), shot);
  events_.apply(shot.time, shot);
  setHeights(index, shot);
  return shot;
}

Shot CameraPath::changesBetween(int from, int to) const {
  Shot shot = cameraOf(to);
  timeline_.applyChanges(keyOf(from), keyOf(to), shot);
  // Events take a door over from the route.
  std::erase_if(shot.doors,
                [&](const auto& door) { return events_.tracks().doors.contains(door.first); });
  events_.applyChanges(timeOf(from), timeOf(to), shot);
  setHeights(to, shot);
  return shot;
}

void CameraPath::setEyes(const std::function<double(int)>& eyeOf) {
  Track eyes;
  for (int index = 0; index < size_; ++index) {
    const double eye = eyeOf(index);
    if (eyes.empty() || eyes.lastValue() != eye) eyes.add(index, eye);
  }
  eyes_ = std::move(eyes);
}

void CameraPath::followFloor(const World& world, double endKey) {
  followsFloorUntil_ = endKey;
  setEyes([&](int index) {
    const Pose pose = poseOf(index);
    return eyeFollowsFloor(index) ? BodyQuery(world).defaultEyeAt(pose.position) : pose.z;
  });
}

void CameraPath::placeOverFloors(const World& world) {
  const auto movesAny = [](const Timeline& timeline) {
    return !timeline.tracks().sprites.empty() || !timeline.tracks().lights.empty();
  };
  if (!world.relief || !(movesAny(timeline_) || movesAny(events_))) return;
  std::map<int, Track> floors;
  std::map<int, Track> heights;
  for (int index = 0; index < size_; ++index) {
    const auto note = [index](Track& track, double z) {
      if (track.empty() || track.lastValue() != z) track.add(index, z);
    };
    const Shot shot = index == 0 ? shotOf(0) : changesBetween(index - 1, index);
    for (const auto& [sprite, placement] : shot.sprites) {
      if (placement.followsFloor) note(floors[sprite], world.floorAt(placement.position));
    }
    for (const auto& [light, state] : shot.lights) {
      if (state.followsFloor)
        note(heights[light],
             heightOfMovedLight(world, world.illumination.lights[light], state.position->map));
    }
  }
  spriteFloors_ = std::move(floors);
  lightHeights_ = std::move(heights);
}

}  // namespace gridcast::internal
