#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "engine/motion/action_planner.hpp"
#include "engine/motion/timeline.hpp"

namespace gridcast::internal {

struct WalkPlan {
  int frames = 1;
  Gait gait;
  std::optional<Vec2> goal;
  std::optional<Vec2> start;  ///< These two are chosen by the seed if they are absent.
  std::optional<double> heading;
  double eyeHeight = 0;  ///< Above the ground.
  double pitch = 0;
  std::uint64_t seed = 0;
  double fps = 1;
  Timeline events;
};

struct Walk {
  enum class Ending { Done, OutOfFrames, NoWayToGoal, NowhereToStand };

  std::vector<Pose> poses;
  std::vector<Action> actions;  ///< Each leads from the pose of its index to the next.
  Ending ending = Ending::Done;
};

/// Walks to the goal, or else explores. More frames make the same walk longer. Each action is taken
/// in the world as the events have it in its frame.
Walk takeWalk(const World& world, const WalkPlan& plan);

}  // namespace gridcast::internal
