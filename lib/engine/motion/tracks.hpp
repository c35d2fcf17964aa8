#pragma once

#include <optional>
#include <vector>

#include "engine/motion/world_tracks.hpp"

namespace gridcast::internal {

/// A time in which the camera faces a point.
struct Gaze {
  double from = 0;
  double until = 0;  ///< Not included.
  Track x;
  Track y;
};

/// A turn from the heading's track to another heading and back, in the time of the frames.
struct Glance {
  double turnsFrom = 0;
  double holdsFrom = 0;
  double holdsUntil = 0;
  double turnsUntil = 0;
  double heading = 0;  ///< Not wrapped, like the track.
};

/// A Shot over time. Unless it says otherwise, every track has at least one key.
struct Tracks {
  Track x;
  Track y;
  Track z;
  Track heading;  ///< Not wrapped, so that it interpolates.
  Track pitch;
  Track fov;
  WorldTracks world;
  std::vector<Gaze> gazes;  ///< These two are in order of time.
  std::vector<Glance> glances;

  /// From the time of a frame to the time of the tracks. If it is empty, the two are the same.
  Track clock;

  /// Passes `visit` each track of a value that has keys.
  void forEach(const TrackVisitor& visit);

  [[nodiscard]] double trackTimeOf(double frameTime) const {
    return clock.empty() ? frameTime : clock.at(frameTime);
  }

  /// The direction of a gaze's point, in (-180, 180]; nothing if the camera stands on it.
  [[nodiscard]] std::optional<double> directionOf(const Gaze& gaze, double time) const;

  /// With gazes and glances. It is not wrapped.
  [[nodiscard]] double headingAt(double frameTime) const;
};

}  // namespace gridcast::internal
