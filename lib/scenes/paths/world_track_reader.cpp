#include "scenes/paths/world_track_reader.hpp"

#include <fmt/format.h>

#include <cmath>
#include <utility>

#include "base/core/trig.hpp"
#include "engine/bodies/body_query.hpp"
#include "scenes/document/scene_keys.hpp"
#include "scenes/map/fixture_reader.hpp"

namespace gridcast::internal {
namespace {

using Indices = std::map<std::string, int, std::less<>>;

template <class Named>
Indices indicesOf(const std::vector<Named>& all) {
  Indices indices;
  for (int index = 0; index < std::ssize(all); ++index) {
    if (!all[index].name.empty()) indices[all[index].name] = index;
  }
  return indices;
}

/// The sprite or light that a key names.
int indexNamed(const Node& parent, const std::string& key, const Indices& names, std::size_t count,
               std::string_view what) {
  if (const auto found = names.find(key); found != names.end()) return found->second;
  const auto index = parseNumber<int>(key);
  if (!index || std::to_string(*index) != key || *index < 0 ||
      std::cmp_greater_equal(*index, count)) {
    parent[key].fail(fmt::format("no {} has the name or index {}; the scene has {}, counted from 0",
                                 what, inQuotes(key),
                                 counted(static_cast<std::int64_t>(count), what)));
  }
  return *index;
}

Cell cellOfKey(const Node& parent, const std::string& key, std::string_view whose) {
  const auto place = parseNumbers<int>(key, ',', 2);
  if (!place)
    parent[key].fail(fmt::format(R"(found the key {}; expected a {}'s cell, as in "3,2")",
                                 inQuotes(key), whose));
  return {place->front(), place->back()};
}

}  // namespace

void readKey(Track& track, const Node& value, Range range, double time, double start,
             double initial) {
  if (track.empty() && (!value || time > start)) track.add(start, initial);
  if (value) track.add(time, value.number(range));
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
    : world_(world),
      playback_(playback),
      tracks_(tracks),
      warnings_(warnings),
      spriteIndices_(indicesOf(world.sprites)),
      lightIndices_(indicesOf(world.illumination.lights)) {}

void WorldTrackReader::readKey(Track& track, const Node& value, Range range, double time,
                               double initial) const {
  internal::readKey(track, value, range, time, start_.value_or(time), initial);
}

void WorldTrackReader::read(const Node& keyframe, double time) {
  start_ = start_.value_or(time);
  readDoors(keyframe["doors"], time);
  const Node sprites = keyframe["sprites"];
  for (const std::string& key : sprites.keys()) {
    readSprite(sprites[key],
               indexNamed(sprites, key, spriteIndices_, world_.sprites.size(), "sprite"), time);
  }
  readPushes(keyframe["pushes"], time);
  const Node lights = keyframe["lights"];
  for (const std::string& key : lights.keys()) {
    const std::size_t count = world_.illumination.lights.size();
    readLight(lights[key], indexNamed(lights, key, lightIndices_, count, "light"), time);
  }
}

void WorldTrackReader::readDoors(const Node& doors, double time) {
  for (const std::string& key : doors.keys()) {
    const Cell cell = cellOfKey(doors, key, "door");
    const Tile& tile = world_.tileAt(cell);
    if (tile.structure != Structure::Door)
      doors[key].fail(fmt::format("there is no door in cell {}", toString(cell)));
    Track& track = tracks_.doors[cell];
    readKey(track, doors[key], kShare, time, tile.doorOpen);
    stated_.doors[cell] = track.lastValue();
  }
}

void WorldTrackReader::readSprite(const Node& move, int index, double time) {
  move.allowKeys(keys::kSpriteMove);
  const Sprite& sprite = world_.sprites[index];
  const Placement& initial = sprite.placement;
  SpriteTracks& tracks = tracks_.sprites[index];
  if (tracks.x.empty() && initial.followsFloor) tracks.followsFloorUntil = kInfinity;
  // Between keyframes, a `z` is approached from the start.
  if (move["z"])
    tracks.followsFloorUntil =
        playback_ == Playback::Held ? std::min(tracks.followsFloorUntil, time) : -kInfinity;
  readKey(tracks.x, move["x"], kAnyNumber, time, initial.position.x);
  readKey(tracks.y, move["y"], kAnyNumber, time, initial.position.y);
  readKey(tracks.z, move["z"], kAnyNumber, time, initial.z);
  if (const Node visible = move["visible"]) {
    if (tracks.visible.empty()) tracks.visible.add(start_.value_or(time), sprite.isVisible ? 1 : 0);
    tracks.visible.add(time, visible.boolean(true) ? 1 : 0);
  }
  readSpriteHeading(move["heading"], index, time);
}

void WorldTrackReader::readSpriteHeading(const Node& heading, int index, double time) {
  const std::optional<double> initial = world_.sprites[index].placement.heading;
  if (!initial) {
    if (heading) heading.fail(R"(this sprite has no "views", so it cannot turn)");
    return;
  }
  Track& track = tracks_.sprites[index].heading;
  if (track.empty()) track.add(start_.value_or(time), *initial);
  if (!heading) return;
  const double written = heading.number(kAnyNumber);
  if (playback_ == Playback::Held) return track.add(time, wrapDegrees(written));
  track.add(time, unwound(wrapDegrees(written), track.at(time)));
  // The scene's own heading is known only wrapped, so one below 0 is taken for the same.
  const bool repeatsScene = written < 0 || time == start_;
  double& before =
      writtenHeadings_.try_emplace(index, repeatsScene ? written : *initial).first->second;
  if (auto warning = warningOfWholeTurn(heading, std::exchange(before, written), written,
                                        "to turn further, put headings in between"))
    warnings_.push_back(*std::move(warning));
}

void WorldTrackReader::readPushes(const Node& pushes, double time) {
  const std::vector<std::string> keys = pushes.keys();
  // All come first, since one wall may take the place of another.
  for (const std::string& key : keys) {
    const Node push = pushes[key];
    const Cell cell = cellOfKey(pushes, key, "wall");
    if (world_.tileAt(cell).structure != Structure::Wall)
      push.fail(fmt::format("there is no wall in cell {}", toString(cell)));
    if (!push) continue;
    refuseOtherAxis(push, cell);
    stated_.pushes[cell] = push.point();
  }
  for (const std::string& key : keys) {
    const Node push = pushes[key];
    const Cell cell = cellOfKey(pushes, key, "wall");
    const auto obstacle =
        push ? BodyQuery(world_, stated_).obstacleOnWayOf(cell, push.point()) : std::nullopt;
    if (obstacle) {
      if (!blockedPush_)
        blockedPush_.emplace(push.location(), "the wall " + *obstacle, world_.middleOf(cell));
      continue;
    }
    PushTracks& tracks = tracks_.pushes[cell];
    readKey(tracks.x, push ? push.at(0) : push, kAnyNumber, time, 0);
    readKey(tracks.y, push ? push.at(1) : push, kAnyNumber, time, 0);
  }
}

void WorldTrackReader::refuseOtherAxis(const Node& push, Cell cell) {
  const Vec2 slide = push.point();
  if (slide == Vec2{}) return;
  if (slide.x != 0 && slide.y != 0)
    push.fail("a wall slides along one axis, so one of the two numbers must be 0");
  const bool isEastWest = slide.x != 0;
  const bool wasEastWest = pushesRunEastWest_.try_emplace(cell, isEastWest).first->second;
  if (playback_ == Playback::Interpolated && wasEastWest != isEastWest)
    push.fail("an earlier keyframe slides this wall along the other axis; it must keep to one");
}

void WorldTrackReader::readLight(const Node& change, int index, double time) {
  change.allowKeys(keys::kLightChange);
  const auto& [position, intensity] = world_.illumination.lights[index].state;
  LightTracks& tracks = tracks_.lights[index];
  readKey(tracks.intensity, change["intensity"], kIntensity, time, intensity);
  if (position) {
    readKey(tracks.x, change["x"], kAnyNumber, time, position->map.x);
    readKey(tracks.y, change["y"], kAnyNumber, time, position->map.y);
    readKey(tracks.z, change["z"], kAnyNumber, time, position->z);
  } else if (change["x"] || change["y"] || change["z"]) {
    change.fail("this lamp follows the camera, so only its intensity can change");
  }
}

}  // namespace gridcast::internal
