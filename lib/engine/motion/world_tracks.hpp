#pragma once

#include <functional>
#include <map>
#include <optional>

#include "base/core/raster.hpp"
#include "engine/motion/track.hpp"

namespace gridcast::internal {

struct SpriteTracks {
  Track x;
  Track y;
  Track z;
  Track heading;  ///< Empty for a sprite without views.
  Track visible;  ///< 0 or 1, held from key to key. Empty if no key sets it.

  /// Held in the same way. While it is 1, the sprite stands on the floor whatever `z` says.
  Track followsFloor;
};

struct PushTracks {
  Track x;
  Track y;
};

struct LightTracks {
  Track x;  ///< These three are empty for a lamp on the camera.
  Track y;
  Track z;
  Track intensity;
  Track followsFloor;  ///< As for a sprite.
};

enum class Measure { Plain, Angle };
using TrackVisitor = std::function<void(Track&, Measure)>;

/// All of a Shot but its camera, over time. Unless it says otherwise, every track has a key.
struct WorldTracks {
  std::map<Cell, Track> doors;
  std::map<int, SpriteTracks> sprites;
  std::map<Cell, PushTracks> pushes;
  std::map<int, LightTracks> lights;

  /// Passes `visit` each track that has keys.
  void forEach(const TrackVisitor& visit);
};

/// Brings a track back to its first value at `seam`, if there is one, and smooths it if asked.
void finishTrack(Track& track, Measure measure, Interpolation interpolation,
                 std::optional<double> seam, double end);

}  // namespace gridcast::internal
