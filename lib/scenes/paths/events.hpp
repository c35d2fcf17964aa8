#pragma once

#include <optional>
#include <vector>

#include "scenes/paths/world_track_reader.hpp"

namespace gridcast::internal {

/// What happens beside a route or a walk, in the time of the frames.
class Events {
 public:
  /// `list` may be missing.
  Events(const Node& list, Interpolation interpolation, const World& world, Warnings& warnings);

  /// On a loop, all is back as it began at `seam`.
  [[nodiscard]] Timeline timeline(std::optional<double> seam = std::nullopt) const;

  /// The times of those that push a wall or name a sprite, and so may open a way.
  [[nodiscard]] const std::vector<double>& timesOfMoves() const { return timesOfMoves_; }

  [[nodiscard]] const std::optional<BlockedPath>& blockedPush() const { return blockedPush_; }

 private:
  Interpolation interpolation_;
  WorldTracks tracks_;
  std::vector<double> timesOfMoves_;
  std::optional<BlockedPath> blockedPush_;
};

}  // namespace gridcast::internal
