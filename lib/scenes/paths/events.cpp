#include "scenes/paths/events.hpp"

#include "scenes/document/scene_keys.hpp"
#include "scenes/paths/keyframe_list.hpp"

namespace gridcast::internal {

Events::Events(const Node& list, Interpolation interpolation, const World& world,
               Warnings& warnings)
    : interpolation_(interpolation) {
  if (!list) return;
  WorldTrackReader reader(world, Playback::Interpolated, tracks_, warnings);
  reader.startAt(0);
  for (const auto& [node, time] :
       listKeyframes(list, "event", keys::kEvent, {0, limits::kLongestLength})) {
    reader.read(node, time);
    if (node["pushes"] || node["sprites"]) timesOfMoves_.push_back(time);
  }
  blockedPush_ = reader.blockedPush();
}

Timeline Events::timeline(std::optional<double> seam) const {
  WorldTracks tracks = tracks_;
  tracks.forEach([&](Track& track, Measure measure) {
    const bool returns = seam && track.lastTime() < *seam;
    finishTrack(track, measure, interpolation_, returns ? seam : std::nullopt, kInfinity);
  });
  return {std::move(tracks), Playback::Interpolated};
}

}  // namespace gridcast::internal
