#include "engine/motion/timeline.hpp"

#include <algorithm>
#include <utility>

#include "base/core/trig.hpp"

namespace gridcast::internal {
namespace {

/// A frame's time can round to just before the key that it falls on.
constexpr double kRounding = 1e-10;

}  // namespace

Timeline::Timeline(WorldTracks tracks, Playback playback)
    : tracks_(std::move(tracks)), playback_(playback) {
  listChanges();
  std::sort(changes_.begin(), changes_.end(),
            [](const Change& a, const Change& b) { return a.from < b.from; });
  latest_.resize(changes_.size());
  findLatest(0, changes_.size());
}

void Timeline::listChanges() {
  const auto list = [&](std::initializer_list<const Track*> tracks, Playback playback,
                        Change change) {
    for (const Track* track : tracks) {
      track->forEachChange([&](double from, double until) {
        change.from = playback == Playback::Held ? until : from;
        change.until = until;
        changes_.push_back(change);
      });
    }
  };
  for (const auto& [cell, door] : tracks_.doors)
    list({&door}, playback_, {.kind = Kind::Door, .cell = cell});
  for (const auto& [index, sprite] : tracks_.sprites) {
    const Change change{.kind = Kind::Sprite, .index = index};
    list({&sprite.x, &sprite.y, &sprite.z, &sprite.heading}, playback_, change);
    list({&sprite.visible, &sprite.followsFloor}, Playback::Held, change);
  }
  for (const auto& [cell, push] : tracks_.pushes)
    list({&push.x, &push.y}, playback_, {.kind = Kind::Push, .cell = cell});
  for (const auto& [index, light] : tracks_.lights) {
    const Change change{.kind = Kind::Light, .index = index};
    list({&light.x, &light.y, &light.z, &light.intensity}, playback_, change);
    list({&light.followsFloor}, Playback::Held, change);
  }
}

double Timeline::findLatest(std::size_t first, std::size_t last) {
  if (first == last) return -kInfinity;
  const std::size_t root = first + (last - first) / 2;
  return latest_[root] =
             std::max({changes_[root].until, findLatest(first, root), findLatest(root + 1, last)});
}

template <class Visit>
void Timeline::forEachChange(std::size_t first, std::size_t last, double from, double until,
                             const Visit& visit) const {
  if (first == last) return;
  const std::size_t root = first + (last - first) / 2;
  if (latest_[root] < from) return;
  forEachChange(first, root, from, until, visit);
  if (changes_[root].from > until) return;
  if (changes_[root].until >= from) visit(changes_[root]);
  forEachChange(root + 1, last, from, until, visit);
}

Vec2 Timeline::valueOf(const PushTracks& tracks, double time) const {
  return {valueOf(tracks.x, time), valueOf(tracks.y, time)};
}

LightState Timeline::valueOf(const LightTracks& tracks, double time) const {
  LightState state{.intensity = valueOf(tracks.intensity, time)};
  if (tracks.x.empty()) return state;
  state.position = {{valueOf(tracks.x, time), valueOf(tracks.y, time)}, valueOf(tracks.z, time)};
  state.followsFloor = tracks.followsFloor.heldAt(time) != 0;
  return state;
}

void Timeline::applySprite(int index, const SpriteTracks& tracks, double time, Shot& shot) const {
  Placement& placement =
      shot.sprites[index] = {.position = {valueOf(tracks.x, time), valueOf(tracks.y, time)},
                             .z = valueOf(tracks.z, time),
                             .followsFloor = tracks.followsFloor.heldAt(time) != 0};
  if (!tracks.heading.empty()) placement.heading = wrapDegrees(valueOf(tracks.heading, time));
  if (!tracks.visible.empty())
    shot.visibility[index] = tracks.visible.heldAt(time + kRounding) != 0;
}

void Timeline::apply(double time, Shot& shot) const {
  for (const auto& [cell, door] : tracks_.doors) shot.doors[cell] = valueOf(door, time);
  for (const auto& [index, sprite] : tracks_.sprites) applySprite(index, sprite, time, shot);
  for (const auto& [cell, push] : tracks_.pushes) shot.pushes[cell] = valueOf(push, time);
  for (const auto& [index, light] : tracks_.lights) shot.lights[index] = valueOf(light, time);
}

void Timeline::applyChanges(double from, double to, Shot& shot) const {
  const auto set = [&](const Change& change) {
    const Cell cell = change.cell;
    const int index = change.index;
    switch (change.kind) {
      case Kind::Door: shot.doors[cell] = valueOf(tracks_.doors.at(cell), to); break;
      case Kind::Sprite: applySprite(index, tracks_.sprites.at(index), to, shot); break;
      case Kind::Push: shot.pushes[cell] = valueOf(tracks_.pushes.at(cell), to); break;
      case Kind::Light: shot.lights[index] = valueOf(tracks_.lights.at(index), to); break;
    }
  };
  forEachChange(0, changes_.size(), std::min(from, to), std::max(from, to) + kRounding, set);
}

}  // namespace gridcast::internal
