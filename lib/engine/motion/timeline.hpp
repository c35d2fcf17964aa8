#pragma once

#include <cstdint>
#include <vector>

#include "engine/motion/world_tracks.hpp"
#include "engine/world/shot.hpp"

namespace gridcast::internal {

/// Whether values run from key to key, as for keyframes, or jump at each, as for poses.
enum class Playback : std::uint8_t { Interpolated, Held };

/// Plays WorldTracks. It knows when each thing changes, so that following a path from frame to
/// frame costs only as much as happens on it.
class Timeline {
 public:
  Timeline() = default;
  Timeline(WorldTracks tracks, Playback playback);

  [[nodiscard]] const WorldTracks& tracks() const { return tracks_; }

  /// Nothing changes after this time.
  [[nodiscard]] double end() const { return latest_.empty() ? -kInfinity : latest_[middle()]; }

  /// Sets everything that has a track. Sprites that follow the floor still need their `z`.
  void apply(double time, Shot& shot) const;

  /// The same, but it may leave out what is at the time `to` as it was at `from`.
  void applyChanges(double from, double to, Shot& shot) const;

 private:
  enum class Kind : std::uint8_t { Door, Sprite, Push, Light };

  /// A time in which something changes.
  struct Change {
    double from = 0;
    double until = 0;
    Kind kind = Kind::Door;
    Cell cell;      ///< Either this names the thing,
    int index = 0;  ///< or this.
  };

  void listChanges();
  [[nodiscard]] std::size_t middle() const { return changes_.size() / 2; }
  double findLatest(std::size_t first, std::size_t last);
  template <class Visit>
  void forEachChange(std::size_t first, std::size_t last, double from, double until,
                     const Visit& visit) const;

  [[nodiscard]] double valueOf(const Track& track, double time) const {
    return playback_ == Playback::Held ? track.heldAt(time) : track.at(time);
  }
  [[nodiscard]] Vec2 valueOf(const PushTracks& tracks, double time) const;
  [[nodiscard]] LightState valueOf(const LightTracks& tracks, double time) const;
  void applySprite(int index, const SpriteTracks& tracks, double time, Shot& shot) const;

  WorldTracks tracks_;
  Playback playback_ = Playback::Interpolated;

  // An interval tree: the changes in order of `from`, of which each range has its middle as its
  // root, and for each root the latest `until` in its range.
  std::vector<Change> changes_;
  std::vector<double> latest_;
};

}  // namespace gridcast::internal
