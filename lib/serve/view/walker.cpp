#include "serve/view/walker.hpp"

#include <fmt/format.h>

#include "base/core/trig.hpp"
#include "engine/bodies/move.hpp"

namespace gridcast::internal {
namespace {

// In cells.
constexpr double kBodyRadius = 0.2;
constexpr double kSearchStep = 0.05;
constexpr double kDoorReach = 2.5;
constexpr int kFarthestRefuge = 64;

constexpr double kSteepestPitch = 80;

/// To the decimal place that is worth at most `step`.
double roundedTo(double value, double step) {
  double scale = 1;
  while (scale * step < 1) scale *= 10;
  return std::round(value * scale) / scale;
}

double roundedAngle(double degrees) { return roundedTo(degrees, 0.01); }

}  // namespace

std::optional<std::string> Walker::obstacleTo(const Pose& pose) const {
  return BodyQuery(world_, shot_).obstacleToCamera(pose.position, pose.z);
}

Pose Walker::standingAt(Vec2 point) const {
  return {point, scene_.standingEyeAt(point), shot_.pose.heading, shot_.pose.pitch};
}

bool Walker::canStandAt(Vec2 point) const {
  return !BodyQuery(world_, shot_).isWall(world_.cellAt(point)) && !obstacleTo(standingAt(point));
}

/// Users copy these numbers into scenes, so they are short unless that would matter.
Pose Walker::rounded(const Pose& pose) const {
  const double step = world_.shorterCellSide() / 1000;
  Pose near = pose;
  near.position = {roundedTo(pose.position.x, step), roundedTo(pose.position.y, step)};
  near.z = roundedTo(pose.z, world_.wallHeight / (gait_ == Gait::Flying ? 1e3 : 1e6));
  const BodyQuery query(world_, shot_);
  const bool keepsGround =
      query.groundUnder(near.position, near.z) == query.groundUnder(pose.position, pose.z);
  return keepsGround && !obstacleTo(near) ? near : pose;
}

Pose Walker::flown(const Motion& motion) const {
  Pose pose = shot_.pose;
  pose.z += motion.up * world_.wallHeight;
  if (obstacleTo(pose)) pose = shot_.pose;
  const Vec2 forward = unitVector(pose.heading);
  const double cell = world_.shorterCellSide();
  const Vec2 shift = (forward * motion.ahead + rightOf(forward) * motion.right) * cell;
  if (length(shift) == 0) return pose;
  // In shares of a cell's sides, so that long cells take no more steps.
  const Vec2 step = normalized(shift / world_.cellSize) * world_.cellSize * kSearchStep;
  Pose next = pose;
  next.position = pose.position + shift;
  for (; world_.contains(world_.cellAt(next.position)); next.position = next.position + step) {
    if (!obstacleTo(next)) return next;
  }
  return pose;
}

void Walker::move(const Motion& motion) {
  Pose& pose = shot_.pose;
  if (motion.ahead != 0 || motion.right != 0 || motion.up != 0) {
    const double cell = world_.shorterCellSide();
    const Step step{motion.ahead * cell, motion.right * cell};
    const Pose next =
        gait_ == Gait::Flying
            ? flown(motion)
            : moveAgent(BodyQuery(world_, shot_), pose, step, kBodyRadius * cell).pose;
    if (!obstacleTo(next)) pose = rounded(next);
  }
  if (motion.turn != 0)
    pose.heading = wrapDegrees(roundedAngle(wrapDegrees(pose.heading + motion.turn)));
  if (motion.tilt != 0)
    pose.pitch =
        roundedAngle(std::clamp(pose.pitch + motion.tilt, -kSteepestPitch, kSteepestPitch));
}

std::optional<std::string> Walker::goTo(Vec2 point) {
  Pose pose = shot_.pose;
  pose.position = point;
  if (gait_ == Gait::Walking || obstacleTo(pose)) pose = standingAt(point);
  if (const auto obstacle = obstacleTo(pose)) return "a camera there " + *obstacle;
  const Cell cell = world_.cellAt(point);
  if (gait_ == Gait::Walking && !canStandAt(point))
    return fmt::format("cell {} is a wall; fly to look from above it", toString(cell));
  shot_.pose = rounded(pose);
  return std::nullopt;
}

void Walker::land() {
  if (!canStandAt(shot_.pose.position)) return standNearby();
  shot_.pose = standingAt(shot_.pose.position);
}

std::optional<std::string> Walker::makeRoom() {
  const auto obstacle = obstacleTo(shot_.pose);
  if (!obstacle) return std::nullopt;
  land();
  return "moved the camera, since where it was it " + *obstacle;
}

void Walker::standNearby() {
  const Vec2 from = shot_.pose.position;
  const Cell middle = world_.cellAt(from);
  std::optional<Vec2> nearest;
  for (int reach = 1; reach <= kFarthestRefuge && !nearest; reach *= 2) {
    for (int y = -reach; y <= reach; ++y) {
      for (int x = -reach; x <= reach; ++x) {
        const Vec2 point = world_.middleOf(middle + Cell{x, y});
        if ((!nearest || length(point - from) < length(*nearest - from)) && canStandAt(point))
          nearest = point;
      }
    }
  }
  if (nearest) {
    shot_.pose = standingAt(*nearest);
  } else {
    shot_ = scene_.shot();
  }
}

std::optional<Cell> Walker::doorAhead() const {
  const BodyQuery query(world_, shot_);
  const Cell here = world_.cellAt(shot_.pose.position);
  const Vec2 way = normalized(unitVector(shot_.pose.heading) / world_.cellSize) * world_.cellSize;
  for (int step = 0; step * kSearchStep <= kDoorReach; ++step) {
    const Cell cell = world_.cellAt(shot_.pose.position + way * (step * kSearchStep));
    if (cell != here && query.isWall(cell)) break;
    const bool wouldShutOnCamera = cell == here && query.doorOpen(cell) == 1;
    if (world_.tileAt(cell).structure == Structure::Door && !wouldShutOnCamera) return cell;
  }
  return std::nullopt;
}

}  // namespace gridcast::internal
