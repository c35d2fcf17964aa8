#pragma once

#include <functional>
#include <optional>
#include <string>

#include "engine/bodies/body_query.hpp"

// Whether a shot can be. Files, streams and the library all ask here, once each number is known to
// be within its range.
namespace gridcast::internal {

struct Violation {
  std::string cause;  ///< As in "the camera at (1, 2) is inside the wall in cell (1, 2)".
  Vec2 place;
};

/// Gives a shot that agrees with the whole one about all that is solid within a box of the world.
using ShotWithin = std::function<const Shot&(const Box&)>;

/// Looks at the camera of `changes`, and at the pushed walls that it lists.
std::optional<Violation> validate(const World& world, const Shot& changes, Arrival arrival,
                                  const ShotWithin& shotWithin);

/// A shot by itself, whatever came before it.
inline std::optional<Violation> validate(const World& world, const Shot& shot) {
  return validate(world, shot, Arrival::Cut,
                  [&](const Box& /*box*/) -> const Shot& { return shot; });
}

}  // namespace gridcast::internal
