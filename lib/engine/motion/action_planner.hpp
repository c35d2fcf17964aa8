#pragma once

#include <optional>
#include <vector>

#include "engine/bodies/move.hpp"
#include "engine/motion/action.hpp"
#include "engine/motion/cell_field.hpp"

namespace gridcast::internal {

/// What the three actions do. Lengths are in world units.
struct Gait {
  double step = 0;
  double turn = 0;
  double radius = 0;

  [[nodiscard]] Step stepFor(Action action) const {
    if (action == Action::Forward) return {.ahead = step};
    return {.turn = action == Action::Left ? -turn : turn};
  }
};

/// An A* search for actions that lead to the origin of a CellField. It tries each with `moveAgent`,
/// so they replay exactly and avoid the solids that the field leaves out.
class ActionPlanner {
 public:
  struct Target {
    Vec2 point;         ///< In the field's first cell.
    double within = 0;  ///< How near to it is near enough.
  };

  ActionPlanner(const BodyQuery& query, const CellField& field, const Gait& gait)
      : world_(query.world()), query_(query), field_(field), gait_(gait) {}

  [[nodiscard]] static bool hasArrived(const Pose& pose, const Target& target) {
    return length(pose.position - target.point) <= target.within;
  }

  /// Actions that arrive, or else get some cells nearer. Nothing if there are none among the first
  /// `mostPoses` that it tries.
  [[nodiscard]] std::optional<std::vector<Action>> leg(const Pose& from, const Target& target,
                                                       std::size_t mostPoses) const;

  /// Where an action leads. One that would slide is not taken, unless the body overlaps something.
  [[nodiscard]] std::optional<Pose> after(const Pose& pose, Action action) const;

 private:
  [[nodiscard]] double actionsLeft(const Pose& pose, const Target& target) const;

  const World& world_;
  BodyQuery query_;
  const CellField& field_;
  Gait gait_;
};

}  // namespace gridcast::internal
