#include "scene/shot_reader.hpp"

#include <fmt/format.h>

#include "core/trig.hpp"
#include "scene/scene_keys.hpp"

namespace gridcast::internal {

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
  const Vec2 target = camera[kind].point();
  if (target == position)
    camera[kind].fail("this is where the camera stands; expected another point");
  return wrapDegrees(angleOf(target - position));
}

TrackReader::TrackReader(const PathContext& context)
    : context_(context), heading_(context.base.pose.heading) {
  const std::vector<Sprite>& sprites = context.world.sprites;
  for (int index = 0; index < static_cast<int>(sprites.size()); ++index) {
    spriteIndices_.try_emplace(std::to_string(index), index);
    if (!sprites[index].name.empty()) spriteIndices_[sprites[index].name] = index;
  }
}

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
  read(tracks_.z, keyframe["z"], kLength, time, base.pose.z);
  read(tracks_.pitch, keyframe["pitch"], kPitch, time, base.pose.pitch);
  if (const Node fov = keyframe["fov"]; fov && !context_.fovIsFixed) {
    tracks_.fov.add(time, readFov(fov, context_.lens));
  } else if (tracks_.fov.empty()) {
    tracks_.fov.add(time, base.fov);
  }
  readDoors(keyframe["doors"], time);
  readSprites(keyframe["sprites"], time);
}

void TrackReader::readDoors(const Node& doors, double time) {
  for (const std::string& key : doors.keys()) {
    const auto place = parseNumbers<int>(key, ',', 2);
    if (!place)
      doors[key].fail(
          fmt::format(R"(found the key {}; expected a door's cell, as in "3,2")", inQuotes(key)));
    const Cell cell{place->front(), place->back()};
    const Tile& tile = context_.world.tileAt(cell);
    if (tile.structure != Structure::Door)
      doors[key].fail(fmt::format("there is no door in cell {}", toString(cell)));
    read(tracks_.doors[cell], doors[key], kShare, time, tile.doorOpen);
  }
}

void TrackReader::readSprites(const Node& sprites, double time) {
  for (const std::string& key : sprites.keys()) {
    const Node move = sprites[key];
    const auto found = spriteIndices_.find(key);
    if (found == spriteIndices_.end()) {
      move.fail(fmt::format(
          "no sprite has the name or index {}; the scene has {}, counted from 0", inQuotes(key),
          counted(static_cast<std::int64_t>(context_.world.sprites.size()), "sprite")));
    }
    move.allowKeys(keys::kSpriteMove);
    const Placement& initial = context_.world.sprites[found->second].placement;
    SpriteTracks& tracks = tracks_.sprites[found->second];
    read(tracks.x, move["x"], kAnyNumber, time, initial.position.x);
    read(tracks.y, move["y"], kAnyNumber, time, initial.position.y);
    read(tracks.z, move["z"], kAnyNumber, time, initial.z);
  }
}

void TrackReader::readTurn(const Node& keyframe, double time, Turning turning) {
  if (keyframe.oneOf({"heading", "bearing", "look_at", "turn"}) == "turn") {
    heading_ += keyframe["turn"].number(kAnyNumber);
  } else if (const auto heading = readHeading(keyframe, {tracks_.x.at(time), tracks_.y.at(time)})) {
    const bool unwind = turning == Turning::Shorter && !tracks_.heading.empty();
    // Adding whole turns to the heading as written, not the turn to the last one, keeps it exact.
    const double turns =
        unwind ? std::round((heading_ + shorterTurn(heading_, *heading) - *heading) / 360) : 0;
    heading_ = *heading + 360 * turns;
  } else if (!tracks_.heading.empty()) {
    return;
  }
  tracks_.heading.add(time, heading_);
}

}  // namespace gridcast::internal
