#pragma once

#include <cstdint>

#include "engine/world/world.hpp"

namespace gridcast::internal {

/// Up or down.
inline double highestStepIn(const World& world) { return world.wallHeight / 3 * (1 + 1e-9); }

/// What must be free above the eye.
inline double headroomIn(const World& world) { return world.wallHeight / 50; }

/// Both kinds take the same steps and are stopped by the same things, apart from these:
///
/// |                                    | Agent          | Route                 |
/// |------------------------------------|----------------|-----------------------|
/// | A drop, or a step with no headroom | Stops its rim  | Stops only its middle |
/// | A low see-through solid            | Stood on       | Waded through         |
/// | Headroom under a cell's ceiling    | Not needed     | Needed                |
enum class BodyKind : std::uint8_t { Agent, Route };

/// Something upright that stands on the ground.
struct Body {
  double eyeHeight = 0;  ///< Above the ground.
  BodyKind kind = BodyKind::Agent;
};

/// What a body has met, with the label and the id that a picture gives it. A drop is a floor, and
/// the edge of the map is a wall with the id -1.
struct Contact {
  SurfaceKind label = SurfaceKind::Wall;
  int id = -1;

  friend constexpr bool operator==(const Contact&, const Contact&) = default;
};

/// How a shot follows the one before. A sprite may go into a wall that is at rest, so after a cut,
/// which does not say what came first, no sprite that has moved is in the way of a push.
enum class Arrival : std::uint8_t { Continued, Cut };

}  // namespace gridcast::internal
