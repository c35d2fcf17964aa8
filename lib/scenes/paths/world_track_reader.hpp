#pragma once

#include <map>
#include <optional>
#include <string>

#include "base/json/node.hpp"
#include "engine/motion/timeline.hpp"
#include "scenes/paths/blocked_path.hpp"

namespace gridcast::internal {

/// Adds a key if there is a value. A track that begins after `start` has `initial` there.
void readKey(Track& track, const Node& value, Range range, double time, double start,
             double initial);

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

  /// The first push that was left out, since its way is blocked. The rest can still be drawn.
  [[nodiscard]] const std::optional<BlockedPath>& blockedPush() const { return blockedPush_; }

 private:
  void readKey(Track& track, const Node& value, Range range, double time, double initial) const;
  void readDoors(const Node& doors, double time);
  void readSprite(const Node& move, int index, double time);
  void readSpriteHeading(const Node& heading, int index, double time);
  void readPushes(const Node& pushes, double time);
  void refuseOtherAxis(const Node& push, Cell cell);
  void readLight(const Node& change, int index, double time);

  const World& world_;
  Playback playback_;
  WorldTracks& tracks_;
  Warnings& warnings_;
  std::map<std::string, int, std::less<>> spriteIndices_;
  std::map<std::string, int, std::less<>> lightIndices_;
  std::map<Cell, bool> pushesRunEastWest_;
  std::map<int, double> writtenHeadings_;
  std::optional<double> start_;
  Shot stated_;  ///< The doors and pushes, as they were last named.
  std::optional<BlockedPath> blockedPush_;
};

}  // namespace gridcast::internal
