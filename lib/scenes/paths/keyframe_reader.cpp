#include <fmt/format.h>
#include <algorithm>
#include <cmath>

#include "base/core/trig.hpp"
#include "engine/motion/glide.hpp"
#include "scenes/document/scene_keys.hpp"
#include "scenes/paths/keyframe_list.hpp"
#include "scenes/paths/path_checks.hpp"
#include "scenes/paths/path_kinds.hpp"

namespace gridcast::internal {
namespace {

/// The tracks through some keyframes. With a `seam`, all values are back at their first by then.
class KeyframeTracks {
 public:
  KeyframeTracks(const std::vector<Keyframe>& keyframes, Interpolation interpolation,
                 std::optional<double> seam, const PathContext& context)
      : keyframes_(keyframes),
        interpolation_(interpolation),
        seam_(seam),
        reader_(context, Playback::Interpolated),
        tracks_(reader_.tracks()) {
    for (const auto& [node, time] : keyframes) reader_.readValues(node, time);
    tracks_.forEach([this](Track& track, Measure measure) { finish(track, measure); });
    // Headings come last, since `look_at` and `track` need to know where the camera is.
    readGazes();
    readHeadings();
  }

  [[nodiscard]] Tracks& tracks() { return tracks_; }
  [[nodiscard]] const TrackReader& reader() const { return reader_; }

  /// Whether the last keyframe gives no value that differs from the first's.
  [[nodiscard]] bool endsAsItBegins() {
    constexpr double kSame = 1e-9;
    bool isClosed = keyframes_.size() > 1;
    tracks_.forEach([&](const Track& track, Measure measure) {
      const double gap = measure == Measure::Angle
                             ? shorterTurn(track.firstValue(), track.lastValue())
                             : track.lastValue() - track.firstValue();
      if (track.lastTime() == keyframes_.back().time && std::abs(gap) > kSame) isClosed = false;
    });
    return isClosed;
  }

  /// A gaze ends abruptly, so the next direction should be the one that it ends with.
  void warnOfJumps(const Node& list, Warnings& warnings) const {
    for (const Gaze& gaze : tracks_.gazes) {
      if (std::isinf(gaze.until)) continue;
      const double next = tracks_.heading.at(gaze.until);
      const double jump =
          std::abs(shorterTurn(tracks_.directionOf(gaze, gaze.until).value_or(next), next));
      if (jump < 1) continue;
      warnings.push_back(messageAt(
          list.location(),
          fmt::format(
              R"(the heading jumps by {:.0f} degrees at {:g} s, where a "track" ends; an earlier keyframe with "turn": 0 lets go of the point smoothly)",
              jump, gaze.until)));
    }
  }

 private:
  [[nodiscard]] double end() const { return seam_.value_or(keyframes_.back().time); }

  void finish(Track& track, Measure measure) const {
    finishTrack(track, measure, interpolation_, seam_, end());
  }

  void readGazes() {
    std::vector<Gaze>& gazes = tracks_.gazes;
    const auto isGazing = [&] { return !gazes.empty() && std::isinf(gazes.back().until); };
    const auto take = [&](const Node& keyframe, double time) {
      if (!keyframe["track"]) {
        if (isGazing()) gazes.back().until = time;
        return;
      }
      if (!isGazing()) gazes.push_back({time, kInfinity});
      gazes.back().x.add(time, keyframe["track"].point().x);
      gazes.back().y.add(time, keyframe["track"].point().y);
    };
    for (const auto& [node, time] : keyframes_) {
      if (!directionKeyOf(node).empty()) take(node, time);
    }
    if (seam_) take(keyframes_.front().node, *seam_);
    if (interpolation_ == Interpolation::Smooth) smoothGazes();
  }

  void smoothGazes() {
    std::vector<Gaze>& gazes = tracks_.gazes;
    for (Gaze& gaze : gazes) {
      for (Track* track : {&gaze.x, &gaze.y}) {
        track->smooth(kInfinity);
        if (!seam_) continue;
        // A gaze that lasts the whole loop is smooth across the seam. Any other starts from rest.
        if (gazes.size() == 1) track->joinEnds();
        if (gazes.size() > 1 || std::isfinite(gaze.until)) track->setSlope(gaze.from, 0);
      }
    }
  }

  void readHeadings() {
    auto gaze = tracks_.gazes.begin();
    for (const auto& [node, time] : keyframes_) {
      if (gaze != tracks_.gazes.end() && gaze->until == time) {
        if (const auto direction = tracks_.directionOf(*gaze, time)) reader_.haveFaced(*direction);
        ++gaze;
      }
      reader_.readTurn(node, time);
    }
    finish(tracks_.heading, Measure::Angle);

    // The heading's own track meets each gaze at that gaze's speed.
    const double moment = (end() - keyframes_.front().time) * 1e-7;
    const auto meet = [&](const Gaze& one, double key, double from) {
      const auto before = tracks_.directionOf(one, from);
      const auto after = tracks_.directionOf(one, from + moment);
      if (before && after && moment > 0)
        tracks_.heading.setSlope(key, shorterTurn(*before, *after) / moment);
    };
    for (const Gaze& one : tracks_.gazes) {
      meet(one, one.from, one.from);
      if (std::isfinite(one.until)) meet(one, one.until, one.until - moment);
      if (seam_ && one.from == keyframes_.front().time) meet(one, *seam_, one.from);
      if (seam_ == one.until) meet(one, keyframes_.front().time, one.until - moment);
    }
  }

  const std::vector<Keyframe>& keyframes_;
  Interpolation interpolation_;
  std::optional<double> seam_;
  TrackReader reader_;
  Tracks& tracks_;
};

/// A loop that does not end as it begins gets one more gap, of the mean length, to return in.
double seamOf(const std::vector<Keyframe>& keyframes, const Node& list,
              const PathContext& context) {
  if (keyframes.size() < 2) list.expected("at least two keyframes, since the path is a loop");
  const double last = keyframes.back().time;
  if (KeyframeTracks(keyframes, Interpolation::Linear, std::nullopt, context).endsAsItBegins())
    return last;
  return last + (last - keyframes.front().time) / static_cast<double>(keyframes.size() - 1);
}

/// The times at which the camera has a keyframe, with both ends of the path.
std::vector<double> cameraTimesOf(const std::vector<Keyframe>& keyframes, double end) {
  std::vector<double> times;
  for (const auto& [node, time] : keyframes) {
    const bool aimsCamera = node["x"] || node["y"] || node["z"] || node["pitch"] || node["fov"] ||
                            !directionKeyOf(node).empty();
    if (times.empty() || aimsCamera) times.push_back(time);
  }
  if (times.back() < end) times.push_back(end);
  return times;
}

/// A clock that is on time at each of these, and stands still wherever the camera sets off or comes
/// to rest. The frames' time is stretched by `stretch`.
Track easingClock(const Tracks& tracks, const std::vector<double>& times, double stretch) {
  const auto restsFrom = [&](std::size_t i) {
    const auto holds = [&](const Track* track) {
      return track->at(times[i]) == track->at(times[i + 1]);
    };
    const std::array camera{&tracks.x, &tracks.y, &tracks.z, &tracks.pitch, &tracks.fov};
    return std::all_of(camera.begin(), camera.end(), holds) &&
           tracks.headingAt(times[i]) == tracks.headingAt(times[i + 1]);
  };
  Track clock;
  for (std::size_t i = 0; i < times.size(); ++i) {
    const bool rests = i == 0 || i + 1 == times.size() || restsFrom(i - 1) || restsFrom(i);
    clock.add(times.front() + (times[i] - times.front()) * stretch, times[i],
              rests ? 0 : 1 / stretch);
  }
  return clock;
}

void followGround(CameraPath& path, const Node& list, const std::vector<Keyframe>& keyframes,
                  const PathContext& context) {
  for (const Keyframe& keyframe : keyframes) {
    if (const Node z = keyframe.node["z"])
      z.fail(R"(found "z" with "follow_ground"; the "z" of "player" says how high the eye starts)");
  }
  if (!context.world.relief) return;
  blame(list.location(), [&] { glideOverGround(path, context.world, context.startingEye()); });
}

}  // namespace

CameraPath readKeyframes(const Node& list, const PathStyle& style, const PathContext& context,
                         Warnings& warnings) {
  const std::vector<Keyframe> keyframes =
      listKeyframes(list, "keyframe", keys::kKeyframe, kAnyNumber);
  const auto seam = style.loops ? std::optional(seamOf(keyframes, list, context)) : std::nullopt;
  KeyframeTracks made(keyframes, style.interpolation, seam, context);
  warnings.insert(warnings.end(), made.reader().warnings().begin(), made.reader().warnings().end());
  made.warnOfJumps(list, warnings);

  const double start = keyframes.front().time;
  const double end = seam.value_or(keyframes.back().time);
  const double steps = (end - start) * context.fps;
  const int frames =
      frameCount(seam ? std::max(1.0, std::round(steps)) - 1 : steps + kRoundingSlack, style.path);
  // A loop lasts a whole number of frames.
  const double stretch = seam ? frames / steps : 1;
  Tracks& tracks = made.tracks();
  if (style.eases) {
    tracks.clock = easingClock(tracks, cameraTimesOf(keyframes, end), stretch);
  } else if (stretch != 1) {
    tracks.clock.add(start, start);
    tracks.clock.add(start + (end - start) * stretch, end);
  }
  CameraPath path(std::move(tracks), context.fps, start, frames);
  made.reader().refuseLeftOutPush(path);
  if (style.followsGround) {
    followGround(path, list, keyframes, context);
  } else if (context.world.relief && !context.baseHasHeight && !made.reader().firstHeight()) {
    path.followFloor(context.world, kInfinity);
  }
  return path;
}

}  // namespace gridcast::internal
