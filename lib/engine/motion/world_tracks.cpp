#include "engine/motion/world_tracks.hpp"

#include "base/core/trig.hpp"

namespace gridcast::internal {

void WorldTracks::forEach(const TrackVisitor& visit) {
  const auto visitAll = [&](std::initializer_list<Track*> tracks,
                            Measure measure = Measure::Plain) {
    for (Track* track : tracks) {
      if (!track->empty()) visit(*track, measure);
    }
  };
  for (auto& [cell, door] : doors) visitAll({&door});
  for (auto& [index, sprite] : sprites) {
    visitAll({&sprite.x, &sprite.y, &sprite.z, &sprite.visible, &sprite.followsFloor});
    visitAll({&sprite.heading}, Measure::Angle);
  }
  for (auto& [cell, push] : pushes) visitAll({&push.x, &push.y});
  for (auto& [index, light] : lights)
    visitAll({&light.x, &light.y, &light.z, &light.intensity, &light.followsFloor});
}

void finishTrack(Track& track, Measure measure, Interpolation interpolation,
                 std::optional<double> seam, double end) {
  if (seam)
    track.add(*seam, measure == Measure::Angle ? unwound(track.firstValue(), track.lastValue())
                                               : track.firstValue());
  if (interpolation == Interpolation::Smooth) track.smooth(end);
  if (seam) track.joinEnds();
}

}  // namespace gridcast::internal
