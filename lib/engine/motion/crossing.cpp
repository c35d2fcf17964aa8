#include "engine/motion/crossing.hpp"

#include <cmath>

#include "engine/bodies/body_query.hpp"
#include "engine/motion/path_cursor.hpp"

namespace gridcast::internal {
namespace {

// In cells. Beyond these a step is a cut.
constexpr double kLongestListedStep = 1;
constexpr double kMostSpeed = 100;

constexpr int kPiecesInStep = 64;

/// The camera's way from one frame to the next.
class CameraStep {
 public:
  CameraStep(const CameraPath& path, const World& world, int index)
      : path_(path),
        world_(world),
        index_(index),
        from_(path.poseOf(index - 1)),
        to_(path.poseOf(index)),
        jumps_(path.eyeFollowsFloor(index)) {}

  [[nodiscard]] std::optional<Contact> obstacleIn(PathCursor& cursor) const {
    if (path_.isListed())
      return cellsBetween(from_, to_) > kLongestListedStep ? std::nullopt
                                                           : obstacleOn(from_, to_, cursor);
    // The straight line is a quick first test. The camera itself may bend round what that meets.
    const bool mayCross = (jumps_ && from_.z != to_.z) || obstacleOn(from_, to_, cursor);
    return mayCross ? obstacleOnCurve(cursor) : std::nullopt;
  }

 private:
  [[nodiscard]] double cellsBetween(const Pose& from, const Pose& to) const {
    return length((to.position - from.position) / world_.cellSize);
  }

  [[nodiscard]] std::optional<Contact> obstacleOn(const Pose& from, const Pose& to,
                                                  PathCursor& cursor) const {
    Box box{from.position, from.position};
    box.include(to.position);
    const BodyQuery query(world_, cursor.shotWithin(box));
    if (!jumps_ || from.z == to.z)
      return query.obstacleBetween({from.position, from.z}, {to.position, to.z});
    // An eye that follows the floor jumps. Over a step that is harmless, and else it stays level.
    const double ground = query.groundUnder(to.position, to.z);
    const bool isStep =
        std::abs(ground - query.groundUnder(from.position, from.z)) <= highestStepIn(world_);
    if (!isStep && ground > from.z)
      return Contact{SurfaceKind::Wall, world_.idOf(world_.cellAt(to.position))};
    const double z = isStep ? std::max(from.z, to.z) : from.z;
    return query.obstacleBetween({from.position, z}, {to.position, z});
  }

  [[nodiscard]] std::optional<Contact> obstacleOnCurve(PathCursor& cursor) const {
    std::optional<Contact> first;
    Pose from = from_;
    for (int piece = 1; piece <= kPiecesInStep; ++piece) {
      Pose to =
          piece == kPiecesInStep ? to_ : path_.poseBefore(index_, 1.0 * piece / kPiecesInStep);
      if (jumps_ && piece < kPiecesInStep) to.z = BodyQuery(world_).defaultEyeAt(to.position);
      if (cellsBetween(from, to) * kPiecesInStep * path_.fps() > kMostSpeed) return std::nullopt;
      if (!first) first = obstacleOn(from, to, cursor);
      from = to;
    }
    return first;
  }

  const CameraPath& path_;
  const World& world_;
  int index_;
  Pose from_;
  Pose to_;
  bool jumps_;
};

}  // namespace

std::optional<CameraCrossing> findCrossing(const CameraPath& path, const World& world) {
  PathCursor cursor(path, world);
  cursor.advance();
  for (int index = 1; index < path.size(); ++index) {
    const CameraStep step(path, world, index);
    const bool wasInTheWay = step.obstacleIn(cursor).has_value();
    cursor.advance();
    if (!wasInTheWay) continue;
    if (const auto contact = step.obstacleIn(cursor)) return CameraCrossing{index, *contact};
  }
  return std::nullopt;
}

}  // namespace gridcast::internal
