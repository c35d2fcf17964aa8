#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>

#include "base/json/node.hpp"
#include "engine/motion/timeline.hpp"
#include "scenes/paths/blocked_path.hpp"
#include "scenes/paths/world_change.hpp"

namespace gridcast::internal {

/// Adds a key if there is a value. A track that begins after `start` has `initial` there.
void addKey(Track& track, std::optional<double> value, double time, double start, double initial);

/// The warning for a heading that is written a whole turn or more from the one before, if it is.
std::optional<std::string> warningOfWholeTurn(const Node& heading, double before, double written,
                                              std::string_view advice);

/// Gathers the doors, sprites, pushes and lights of keyframes, poses or events into tracks.
class WorldTrackReader {
 public:
  WorldTrackReader(const World& world, Playback playback, WorldTracks& tracks, Warnings& warnings);

  /// Sets the time at which all is as the scene has it. Otherwise that is the first `read`'s.
  void startAt(double time) { start_ = time; }

  void read(const Node& keyframe, double time);

  /// Gives all that has been named its value in the scene again.
  void reset(double time);

  /// The first push that was left out, since its way is blocked. The rest can still be drawn.
  [[nodiscard]] const std::optional<BlockedPath>& blockedPush() const { return blockedPush_; }

 private:
  void addKey(Track& track, std::optional<double> value, double time, double initial) const;
  void addFloorKey(Track& followsFloor, const PlaceChange& place, double time, bool initial) const;
  void addDoor(const DoorChange& change, double time);
  void addSprite(const SpriteChange& change, double time);
  void addSpriteHeading(const SpriteChange& change, double time);
  void addPushes(const std::vector<PushChange>& changes, double time);
  void refuseOtherAxis(const Node& push, Cell cell, Vec2 slide);
  void addLight(const LightChange& change, double time);

  const World& world_;
  Playback playback_;
  WorldTracks& tracks_;
  Warnings& warnings_;
  WorldChangeReader reader_;
  std::map<Cell, bool> pushesRunEastWest_;
  std::map<int, double> writtenHeadings_;
  std::optional<double> start_;

  // What has been named since the last reset, and for doors and pushes their last values.
  Shot stated_;
  std::set<int> namedSprites_;
  std::set<int> namedLights_;

  std::optional<BlockedPath> blockedPush_;
};

}  // namespace gridcast::internal
