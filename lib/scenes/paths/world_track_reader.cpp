#include "scenes/paths/world_track_reader.hpp"

#include <fmt/format.h>

#include <cmath>
#include <utility>

#include "base/core/trig.hpp"
#include "engine/bodies/body_query.hpp"

namespace gridcast::internal {

void addKey(Track& track, std::optional<double> value, double time, double start, double initial) {
  if (track.empty() && (!value || time > start)) track.add(start, initial);
  if (value) track.add(time, *value);
}

std::optional<std::string> warningOfWholeTurn(const Node& heading, double before, double written,
                                              std::string_view advice) {
  constexpr double kWholeTurn = 360 - 1e-9;
  if (std::abs(written - before) < kWholeTurn) return std::nullopt;
  return messageAt(heading.location(),
                   fmt::format("this is {:g} degrees from the direction before, but a heading "
                               "turns the shorter way, which is {:g}; {}",
                               written - before, shorterTurn(before, written) + 0.0, advice));
}

WorldTrackReader::WorldTrackReader(const World& world, Playback playback, WorldTracks& tracks,
                                   Warnings& warnings)
    : world_(world), playback_(playback), tracks_(tracks), warnings_(warnings), reader_(world) {}

void WorldTrackReader::addKey(Track& track, std::optional<double> value, double time,
                              double initial) const {
  internal::addKey(track, value, time, start_.value_or(time), initial);
}

void WorldTrackReader::addFloorKey(Track& followsFloor, const PlaceChange& place, double time,
                                   bool initial) const {
  addKey(followsFloor, std::nullopt, time, initial ? 1 : 0);
  // Between keyframes, a `z` is approached from the start.
  if (place.z) followsFloor.add(playback_ == Playback::Held ? time : start_.value_or(time), 0);
}

void WorldTrackReader::read(const Node& keyframe, double time) {
  start_ = start_.value_or(time);
  const WorldChange change = reader_.read(keyframe);
  for (const DoorChange& door : change.doors) addDoor(door, time);
  for (const SpriteChange& sprite : change.sprites) addSprite(sprite, time);
  addPushes(change.pushes, time);
  for (const LightChange& light : change.lights) addLight(light, time);
}

void WorldTrackReader::reset(double time) {
  for (const auto& [cell, open] : stated_.doors)
    tracks_.doors[cell].add(time, world_.tileAt(cell).doorOpen);
  for (const auto& [cell, slide] : stated_.pushes) {
    tracks_.pushes[cell].x.add(time, 0);
    tracks_.pushes[cell].y.add(time, 0);
  }
  stated_ = {};
  for (const int index : std::exchange(namedSprites_, {})) {
    const Sprite& sprite = world_.sprites[index];
    const auto& [position, z, heading, followsFloor] = sprite.placement;
    SpriteTracks& tracks = tracks_.sprites[index];
    tracks.x.add(time, position.x);
    tracks.y.add(time, position.y);
    tracks.z.add(time, z);
    tracks.followsFloor.add(time, followsFloor ? 1 : 0);
    if (heading) tracks.heading.add(time, *heading);
    if (!tracks.visible.empty()) tracks.visible.add(time, sprite.isVisible ? 1 : 0);
  }
  for (const int index : std::exchange(namedLights_, {})) {
    const auto& [position, intensity, followsFloor] = world_.illumination.lights[index].state;
    LightTracks& tracks = tracks_.lights[index];
    tracks.intensity.add(time, intensity);
    if (!position) continue;
    tracks.x.add(time, position->map.x);
    tracks.y.add(time, position->map.y);
    tracks.z.add(time, position->z);
    tracks.followsFloor.add(time, followsFloor ? 1 : 0);
  }
}

void WorldTrackReader::addDoor(const DoorChange& change, double time) {
  Track& track = tracks_.doors[change.cell];
  addKey(track, change.open, time, world_.tileAt(change.cell).doorOpen);
  stated_.doors[change.cell] = track.lastValue();
}

void WorldTrackReader::addSprite(const SpriteChange& change, double time) {
  namedSprites_.insert(change.index);
  const Sprite& sprite = world_.sprites[change.index];
  const Placement& initial = sprite.placement;
  SpriteTracks& tracks = tracks_.sprites[change.index];
  addKey(tracks.x, change.place.x, time, initial.position.x);
  addKey(tracks.y, change.place.y, time, initial.position.y);
  addKey(tracks.z, change.place.z, time, initial.z);
  addFloorKey(tracks.followsFloor, change.place, time, initial.followsFloor);
  if (change.isVisible)
    addKey(tracks.visible, *change.isVisible ? 1 : 0, time, sprite.isVisible ? 1 : 0);
  addSpriteHeading(change, time);
}

void WorldTrackReader::addSpriteHeading(const SpriteChange& change, double time) {
  const std::optional<double> initial = world_.sprites[change.index].placement.heading;
  if (!initial) return;
  Track& track = tracks_.sprites[change.index].heading;
  addKey(track, std::nullopt, time, *initial);
  if (!change.heading) return;
  const double written = *change.heading;
  if (playback_ == Playback::Held) return track.add(time, wrapDegrees(written));
  track.add(time, unwound(wrapDegrees(written), track.at(time)));
  // The scene's own heading is known only wrapped, so one below 0 is taken for the same.
  const bool repeatsScene = written < 0 || time == start_;
  double& before =
      writtenHeadings_.try_emplace(change.index, repeatsScene ? written : *initial).first->second;
  if (auto warning = warningOfWholeTurn(change.node["heading"], std::exchange(before, written),
                                        written, "to turn further, put headings in between"))
    warnings_.push_back(*std::move(warning));
}

void WorldTrackReader::addPushes(const std::vector<PushChange>& changes, double time) {
  // All come first, since one wall may take the place of another.
  for (const auto& [cell, push, slide] : changes) {
    if (!slide) continue;
    refuseOtherAxis(push, cell, *slide);
    stated_.pushes[cell] = *slide;
  }
  for (const auto& [cell, push, slide] : changes) {
    const auto obstacle =
        slide ? BodyQuery(world_, stated_).obstacleOnWayOf(cell, *slide) : std::nullopt;
    if (obstacle) {
      if (!blockedPush_)
        blockedPush_.emplace(push.location(), "the wall " + *obstacle, world_.middleOf(cell));
      continue;
    }
    PushTracks& tracks = tracks_.pushes[cell];
    addKey(tracks.x, slide ? std::optional(slide->x) : std::nullopt, time, 0);
    addKey(tracks.y, slide ? std::optional(slide->y) : std::nullopt, time, 0);
  }
}

void WorldTrackReader::refuseOtherAxis(const Node& push, Cell cell, Vec2 slide) {
  if (slide == Vec2{} || playback_ == Playback::Held) return;
  const bool isEastWest = slide.x != 0;
  if (pushesRunEastWest_.try_emplace(cell, isEastWest).first->second != isEastWest)
    push.fail("an earlier keyframe slides this wall along the other axis; it must keep to one");
}

void WorldTrackReader::addLight(const LightChange& change, double time) {
  namedLights_.insert(change.index);
  const auto& [position, intensity, followsFloor] = world_.illumination.lights[change.index].state;
  LightTracks& tracks = tracks_.lights[change.index];
  addKey(tracks.intensity, change.intensity, time, intensity);
  if (!position) return;
  addKey(tracks.x, change.place.x, time, position->map.x);
  addKey(tracks.y, change.place.y, time, position->map.y);
  addKey(tracks.z, change.place.z, time, position->z);
  addFloorKey(tracks.followsFloor, change.place, time, followsFloor);
}

}  // namespace gridcast::internal
