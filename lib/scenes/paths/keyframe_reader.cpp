#include <fmt/format.h>
#include <algorithm>
#include <cmath>

#include "base/core/trig.hpp"
#include "scenes/document/scene_keys.hpp"
#include "scenes/paths/path_checks.hpp"
#include "scenes/paths/path_kinds.hpp"

namespace gridcast::internal {
namespace {

struct Keyframe {
  Node node;
  double time = 0;
};

std::vector<Keyframe> listKeyframes(const Node& list) {
  std::vector<Keyframe> keyframes;
  for (const Node& node : list.items("a list of at least one keyframe", 1)) {
    if (!node.isObject()) node.expected("a keyframe: an object with \"time\"");
    node.allowKeys(keys::kKeyframe);
    const double time = node["time"].number(kAnyNumber);
    constexpr double kShortestGap = 1e-9;  // Keeps speeds finite.
    if (!keyframes.empty() && time - keyframes.back().time < kShortestGap) {
      node["time"].expected(
          fmt::format("a time later than that of the keyframe before, {}", keyframes.back().time));
    }
    keyframes.push_back({node, time});
  }
  return keyframes;
}

/// The tracks through some keyframes. With a `seam`, all values are back at their first by then.
class KeyframeTracks {
 public:
  KeyframeTracks(const std::vector<Keyframe>& keyframes, Interpolation interpolation,
                 std::optional<double> seam, const PathContext& context)
      : keyframes_(keyframes),
        isSmooth_(interpolation == Interpolation::Smooth),
        seam_(seam),
        reader_(context, TrackReader::Turning::Shorter),
        tracks_(reader_.tracks()) {
    for (const auto& [node, time] : keyframes) reader_.readValues(node, time);
    tracks_.forEach([this](Track& track, Tracks::Measure measure) { finish(track, measure); });
    // Headings come last, since `look_at` and `track` need to know where the camera is.
    readGazes();
    readHeadings();
  }

  [[nodiscard]] Tracks& tracks() { return tracks_; }
  [[nodiscard]] bool givesHeight() const { return reader_.firstHeight().has_value(); }

  /// Whether the last keyframe gives no value that differs from the first's.
  [[nodiscard]] bool endsAsItBegins() {
    constexpr double kSame = 1e-9;
    bool isClosed = keyframes_.size() > 1;
    tracks_.forEach([&](const Track& track, Tracks::Measure measure) {
      const double gap = measure == Tracks::Measure::Angle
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

  void finish(Track& track, Tracks::Measure measure) const {
    if (seam_)
      track.add(*seam_, measure == Tracks::Measure::Angle
                            ? unwound(track.firstValue(), track.lastValue())
                            : track.firstValue());
    if (isSmooth_) track.smooth(end());
    if (seam_) track.joinEnds();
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
    if (isSmooth_) smoothGazes();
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
    finish(tracks_.heading, Tracks::Measure::Angle);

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
  bool isSmooth_;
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

}  // namespace

CameraPath readKeyframes(const Node& list, const PathStyle& style, const PathContext& context,
                         Warnings& warnings) {
  const std::vector<Keyframe> keyframes = listKeyframes(list);
  const auto seam = style.loops ? std::optional(seamOf(keyframes, list, context)) : std::nullopt;
  KeyframeTracks made(keyframes, style.interpolation, seam, context);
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
  if (context.world.relief && !context.baseHasHeight && !made.givesHeight())
    path.followFloor(context.world, frames);
  return path;
}

}  // namespace gridcast::internal
