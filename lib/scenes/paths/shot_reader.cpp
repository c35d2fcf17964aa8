#include "scenes/paths/shot_reader.hpp"

#include <fmt/format.h>

#include <utility>

#include "base/core/trig.hpp"
#include "engine/bodies/body_query.hpp"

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

std::optional<double> writtenHeadingOf(const Node& camera) {
  if (camera["heading"]) return camera["heading"].number(kAnyNumber);
  if (camera["bearing"]) return camera["bearing"].number(kAnyNumber) - 90;
  return std::nullopt;
}

std::optional<double> readHeading(const Node& camera, Vec2 position) {
  const std::string_view kind = camera.oneOf({"heading", "bearing", "look_at"});
  if (kind == "look_at") return headingTowards(camera[kind], position);
  const std::optional<double> written = writtenHeadingOf(camera);
  return written ? std::optional(wrapDegrees(*written)) : std::nullopt;
}

double headingTowards(const Node& target, Vec2 position) {
  if (target.point() == position)
    target.fail("this is where the camera stands; expected another point");
  return wrapDegrees(angleOf(target.point() - position));
}

std::string_view directionKeyOf(const Node& keyframe) {
  return keyframe.oneOf({"heading", "bearing", "look_at", "turn", "track"});
}

TrackReader::TrackReader(const PathContext& context, Playback playback)
    : context_(context),
      playback_(playback),
      worldReader_(context.world, playback, tracks_.world, warnings_),
      heading_(context.base.pose.heading),
      writtenHeading_(context.writtenHeading) {}

void TrackReader::readValues(const Node& keyframe, double time) {
  if (!start_) {
    start_ = time;
    for (const Node& needed : {keyframe["x"], keyframe["y"]}) {
      if (!needed && !context_.baseHasPosition)
        needed.expected(R"(a number, since no "player" says where the path starts)");
    }
  }
  const Shot& base = context_.base;
  const auto read = [&](Track& track, const Node& value, Range range, double initial) {
    addKey(track, numberIfGiven(value, range), time, start_.value_or(time), initial);
  };
  read(tracks_.x, keyframe["x"], kAnyNumber, base.pose.position.x);
  read(tracks_.y, keyframe["y"], kAnyNumber, base.pose.position.y);
  const World& world = context_.world;
  const double startingEye =
      context_.baseHasHeight
          ? base.pose.z
          : BodyQuery(world).defaultEyeAt({tracks_.x.at(*start_), tracks_.y.at(*start_)});
  read(tracks_.z, keyframe["z"], eyeHeightsIn(world), startingEye);
  if (keyframe["z"] && !firstHeight_) firstHeight_ = time;
  read(tracks_.pitch, keyframe["pitch"], kPitch, base.pose.pitch);
  if (const Node fov = keyframe["fov"]; fov && !context_.fovIsFixed) {
    tracks_.fov.add(time, readFov(fov, context_.lens));
  } else if (tracks_.fov.empty()) {
    tracks_.fov.add(time, base.fov);
  }
  worldReader_.read(keyframe, time);
}

void TrackReader::refuseLeftOutPush(const CameraPath& path) const {
  if (const auto& blocked = worldReader_.blockedPush()) throw blocked->along(path);
}

void TrackReader::warnOfWholeTurn(const Node& keyframe, std::string_view key) {
  const std::optional<double> written = writtenHeadingOf(keyframe);
  const std::optional<double> before = std::exchange(writtenHeading_, written);
  if (!before || !written || tracks_.heading.empty()) return;
  const std::string advice =
      fmt::format(R"("turn": {:g} in its place turns that far)", *written - *before);
  if (auto warning = warningOfWholeTurn(keyframe[key], *before, *written, advice))
    warnings_.push_back(*std::move(warning));
}

void TrackReader::readTurn(const Node& keyframe, double time) {
  const Vec2 position{tracks_.x.at(time), tracks_.y.at(time)};
  const std::string_view kind = directionKeyOf(keyframe);
  if (!kind.empty() && playback_ == Playback::Interpolated) warnOfWholeTurn(keyframe, kind);
  if (kind == "turn") {
    heading_ += keyframe["turn"].number(kAnyNumber);
  } else if (!kind.empty()) {
    const double heading = kind == "track" ? headingTowards(keyframe[kind], position)
                                           : readHeading(keyframe, position).value();
    heading_ = playback_ == Playback::Interpolated && !tracks_.heading.empty()
                   ? unwound(heading, heading_)
                   : heading;
  } else if (!tracks_.heading.empty()) {
    return;
  }
  tracks_.heading.add(time, heading_);
}

void TrackReader::haveFaced(double heading) { heading_ = unwound(heading, heading_); }

}  // namespace gridcast::internal
