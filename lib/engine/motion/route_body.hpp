#pragma once

#include <optional>

#include "engine/bodies/body_query.hpp"

namespace gridcast::internal {

/// The camera of a route, on foot. It puts the questions of a search to a BodyQuery. Points and
/// clearances are in cells, and heights in world units.
class RouteBody {
 public:
  /// `eyeHeight` is above the ground.
  RouteBody(const BodyQuery& query, double eyeHeight)
      : query_(query), body_{eyeHeight, BodyKind::Route} {}

  /// The same body under an agent's rules, which keep it further from drops.
  [[nodiscard]] RouteBody asAgent() const {
    RouteBody agent = *this;
    agent.body_.kind = BodyKind::Agent;
    return agent;
  }

  [[nodiscard]] const BodyQuery& query() const { return query_; }

  /// The highest ground at a point that is not above `z`, or else the floor.
  [[nodiscard]] double groundUnder(Vec2 point, double z) const {
    return query_.groundUnder(cellHolding(point), inWorld(point), z, body_.kind);
  }

  /// The ground under an eye, or with none, that within a step of the floor.
  [[nodiscard]] double groundAtStart(Vec2 point, std::optional<double> eye) const {
    const double floor = query_.world().tileAt(cellHolding(point)).floorHeight;
    return groundUnder(point, eye.value_or(floor + highestStep()));
  }

  [[nodiscard]] double ceilingOver(Vec2 point, double ground) const {
    return query_.ceilingOver(cellHolding(point), inWorld(point), ground, body_);
  }

  /// The ground that a step from `feet` leads to at a point, if there is room to stand there.
  [[nodiscard]] std::optional<double> stand(Vec2 point, double feet, double clearance) const;

  /// The same at the end of a straight walk. The ends themselves need no clearance.
  [[nodiscard]] std::optional<double> walk(Vec2 from, Vec2 to, double feet, double clearance) const;

  [[nodiscard]] double eyeHeight() const { return body_.eyeHeight; }
  [[nodiscard]] double highestStep() const { return highestStepIn(query_.world()); }
  [[nodiscard]] double headroom() const { return headroomIn(query_.world()); }

 private:
  [[nodiscard]] Vec2 inWorld(Vec2 point) const { return point * query_.world().cellSize; }

  BodyQuery query_;
  Body body_;
};

}  // namespace gridcast::internal
