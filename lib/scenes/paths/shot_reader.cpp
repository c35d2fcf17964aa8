#include "scenes/paths/shot_reader.hpp"

#include <fmt/format.h>

#include "base/core/trig.hpp"
#include "engine/bodies/body_query.hpp"
#include "scenes/document/scene_keys.hpp"
#include "scenes/map/fixture_reader.hpp"

#include <cmath>
#include <utility>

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

double readFov(const Node& fov, const Lens& lens) {
  constexpr double kNarrowest = 1e-6;
  if (lens.isPanoramic()) return fov.number({kNarrowest, 360});
  if (fov.isNumber() && fov.number(kAnyNumber) >= 180) {
    fov.expected(
        R"(a number below 180; up to 360 needs "projection": "angular" with "fisheye": "none")");
  }
  return fov.number({kNarrowest, 180, Range::End::Included, Range::End::Excluded});
}

std::optional<double> readHeading(const Node& camera, Vec2 position) {
  const std::string_view kind = camera.oneOf({"heading", "bearing", "look_at"});
  if (kind.empty()) return std::nullopt;
  if (kind != "look_at")
    return wrapDegrees(camera[kind].number(kAnyNumber) - (kind == "bearing" ? 90 : 0));
  return headingTowards(camera[kind], position);
}

double headingTowards(const Node& target, Vec2 position) {
  if (target.point() == position)
    target.fail("this is where the camera stands; expected another point");
  return wrapDegrees(angleOf(target.point() - position));
}

std::string_view directionKeyOf(const Node& keyframe) {
  return keyframe.oneOf({"heading", "bearing", "look_at", "turn", "track"});
}

TrackReader::TrackReader(const PathContext& context, Turning turning)
    : context_(context),
      turning_(turning),
      spriteIndices_(indicesOf(context.world.sprites)),
      lightIndices_(indicesOf(context.world.illumination.lights)),
      heading_(context.base.pose.heading) {}

void TrackReader::read(Track& track, const Node& value, Range range, double time, double initial) {
  if (track.empty() && (!value || time > *start_)) track.add(*start_, initial);
  if (value) track.add(time, value.number(range));
}

void TrackReader::readValues(const Node& keyframe, double time) {
  if (!start_) {
    start_ = time;
    for (const Node& needed : {keyframe["x"], keyframe["y"]}) {
      if (!needed && !context_.baseHasPosition)
        needed.expected(R"(a number, since no "player" says where the path starts)");
    }
  }
  const Shot& base = context_.base;
  read(tracks_.x, keyframe["x"], kAnyNumber, time, base.pose.position.x);
  read(tracks_.y, keyframe["y"], kAnyNumber, time, base.pose.position.y);
  const World& world = context_.world;
  const double startingEye =
      context_.baseHasHeight
          ? base.pose.z
          : BodyQuery(world).defaultEyeAt({tracks_.x.at(*start_), tracks_.y.at(*start_)});
  read(tracks_.z, keyframe["z"], eyeHeightsIn(world), time, startingEye);
  if (keyframe["z"] && !firstHeight_) firstHeight_ = time;
  read(tracks_.pitch, keyframe["pitch"], kPitch, time, base.pose.pitch);
  if (const Node fov = keyframe["fov"]; fov && !context_.fovIsFixed) {
    tracks_.fov.add(time, readFov(fov, context_.lens));
  } else if (tracks_.fov.empty()) {
    tracks_.fov.add(time, base.fov);
  }
  readDoors(keyframe["doors"], time);
  readSprites(keyframe["sprites"], time);
  readPushes(keyframe["pushes"], time);
  readLights(keyframe["lights"], time);
}

void TrackReader::readDoors(const Node& doors, double time) {
  for (const std::string& key : doors.keys()) {
    const Cell cell = cellOfKey(doors, key, "door");
    const Tile& tile = context_.world.tileAt(cell);
    if (tile.structure != Structure::Door)
      doors[key].fail(fmt::format("there is no door in cell {}", toString(cell)));
    read(tracks_.doors[cell], doors[key], kShare, time, tile.doorOpen);
  }
}

void TrackReader::readSprites(const Node& sprites, double time) {
  for (const std::string& key : sprites.keys()) {
    const Node move = sprites[key];
    const int index =
        indexNamed(sprites, key, spriteIndices_, context_.world.sprites.size(), "sprite");
    move.allowKeys(keys::kSpriteMove);
    if (const Node visible = move["visible"]) {
      Track& track = tracks_.visibility[index];
      if (track.empty()) track.add(*start_, context_.world.sprites[index].isVisible ? 1 : 0);
      track.add(time, visible.boolean(true) ? 1 : 0);
    }
    const Placement& initial = context_.world.sprites[index].placement;
    SpriteTracks& tracks = tracks_.sprites[index];
    read(tracks.x, move["x"], kAnyNumber, time, initial.position.x);
    read(tracks.y, move["y"], kAnyNumber, time, initial.position.y);
    read(tracks.z, move["z"], kAnyNumber, time, initial.z);
    const Node heading = move["heading"];
    if (!initial.heading) {
      if (heading) heading.fail(R"(this sprite has no "views", so it cannot turn)");
      continue;
    }
    if (tracks.heading.empty()) tracks.heading.add(*start_, *initial.heading);
    if (!heading) continue;
    const double written = wrapDegrees(heading.number(kAnyNumber));
    tracks.heading.add(
        time, turning_ == Turning::Shorter ? unwound(written, tracks.heading.at(time)) : written);
  }
}

void TrackReader::readPushes(const Node& pushes, double time) {
  for (const std::string& key : pushes.keys()) {
    const Node push = pushes[key];
    const Cell cell = cellOfKey(pushes, key, "wall");
    if (context_.world.tileAt(cell).structure != Structure::Wall)
      push.fail(fmt::format("there is no wall in cell {}", toString(cell)));
    PushTracks& tracks = tracks_.pushes[cell];
    if (push) refuseBlockedPush(push, cell, push.point());
    read(tracks.x, push ? push.at(0) : push, kAnyNumber, time, 0);
    read(tracks.y, push ? push.at(1) : push, kAnyNumber, time, 0);
  }
}

void TrackReader::refuseBlockedPush(const Node& push, Cell cell, Vec2 slide) {
  if (slide == Vec2{}) return;
  if (slide.x != 0 && slide.y != 0)
    push.fail("a wall slides along one axis, so one of the two numbers must be 0");
  const bool isEastWest = slide.x != 0;
  const bool wasEastWest = pushesRunEastWest_.try_emplace(cell, isEastWest).first->second;
  if (turning_ == Turning::Shorter && wasEastWest != isEastWest)
    push.fail("an earlier keyframe slides this wall along the other axis; it must keep to one");
  if (const auto obstacle = BodyQuery(context_.world).obstacleToPush(cell, slide))
    push.fail("the wall " + *obstacle);
}

void TrackReader::readLights(const Node& lights, double time) {
  const std::vector<Light>& all = context_.world.illumination.lights;
  for (const std::string& key : lights.keys()) {
    const Node change = lights[key];
    const int index = indexNamed(lights, key, lightIndices_, all.size(), "light");
    change.allowKeys(keys::kLightChange);
    const auto& [position, intensity] = all[index].state;
    LightTracks& tracks = tracks_.lights[index];
    read(tracks.intensity, change["intensity"], kIntensity, time, intensity);
    if (position) {
      read(tracks.x, change["x"], kAnyNumber, time, position->map.x);
      read(tracks.y, change["y"], kAnyNumber, time, position->map.y);
      read(tracks.z, change["z"], kAnyNumber, time, position->z);
    } else if (change["x"] || change["y"] || change["z"]) {
      change.fail("this lamp follows the camera, so only its intensity can change");
    }
  }
}

void TrackReader::readTurn(const Node& keyframe, double time) {
  const Vec2 position{tracks_.x.at(time), tracks_.y.at(time)};
  const std::string_view kind = directionKeyOf(keyframe);
  if (kind == "turn") {
    heading_ += keyframe["turn"].number(kAnyNumber);
  } else if (!kind.empty()) {
    const double heading = kind == "track" ? headingTowards(keyframe[kind], position)
                                           : readHeading(keyframe, position).value();
    heading_ = turning_ == Turning::Shorter && !tracks_.heading.empty() ? unwound(heading, heading_)
                                                                        : heading;
  } else if (!tracks_.heading.empty()) {
    return;
  }
  tracks_.heading.add(time, heading_);
}

void TrackReader::haveFaced(double heading) { heading_ = unwound(heading, heading_); }

}  // namespace gridcast::internal
