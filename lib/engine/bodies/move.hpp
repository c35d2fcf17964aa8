#pragma once

#include <optional>

#include "engine/bodies/body_query.hpp"

namespace gridcast::internal {

/// Ahead and to the right in world units, and then a turn in degrees.
struct Step {
  double ahead = 0;
  double right = 0;
  double turn = 0;
};

struct Move {
  Pose pose;
  std::optional<Contact> contact;  ///< What the body touched first.
};

/// Moves an agent: a disc that stands on the highest ground under its eye. It slides along what it
/// meets, and its eye keeps its height above the ground. One that overlaps something can move out.
Move moveAgent(const BodyQuery& query, const Pose& from, const Step& step, double radius);

/// How far the nearest thing in an agent's way is, but no more than `range`.
double clearanceOf(const BodyQuery& query, const Pose& pose, double range);

}  // namespace gridcast::internal
