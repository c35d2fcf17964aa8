#pragma once

#include "scenes/scene/scene.hpp"

namespace gridcast::internal {

enum class Gait { Walking, Flying };
constexpr Names<2> namesOf(Gait /*tag*/) { return {"walking", "flying"}; }

/// Ahead and to the right in cells, up in heights of a wall, and then two turns in degrees.
struct Motion {
  double ahead = 0;
  double right = 0;
  double up = 0;
  double turn = 0;
  double tilt = 0;
};

/// Moves the camera of a shot as a user asks. It only ever puts it where a scene could have it, so
/// that `render` can make every picture on the way.
class Walker {
 public:
  Walker(const Scene& scene, Shot& shot, Gait gait) : scene_(scene), shot_(shot), gait_(gait) {}

  /// On foot it moves as an agent. In flight it comes out at once on the far side of what it
  /// enters.
  void move(const Motion& motion);

  /// Returns why it cannot, if so.
  [[nodiscard]] std::optional<std::string> goTo(Vec2 point);

  /// Puts it on the ground below, or on the nearest with room.
  void land();

  /// If something is where the camera is, takes it to the nearest free cell and says why.
  std::optional<std::string> makeRoom();

  /// The door within reach that the camera faces.
  [[nodiscard]] std::optional<Cell> doorAhead() const;

 private:
  [[nodiscard]] std::optional<std::string> obstacleTo(const Pose& pose) const;
  [[nodiscard]] Pose standingAt(Vec2 point) const;
  [[nodiscard]] bool canStandAt(Vec2 point) const;
  [[nodiscard]] Pose flown(const Motion& motion) const;
  [[nodiscard]] Pose rounded(const Pose& pose) const;
  void standNearby();

  const Scene& scene_;
  const World& world_ = scene_.world;
  Shot& shot_;
  Gait gait_;
};

}  // namespace gridcast::internal
