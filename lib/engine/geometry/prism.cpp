#include "engine/geometry/prism.hpp"

#include <algorithm>
#include <cmath>

#include "base/core/trig.hpp"

namespace gridcast::internal {

namespace {

/// Solids that meet in a corner overlap by this share, so that no ray slips between them.
constexpr double kOverlap = 1e-12;

/// Where a ray meets the line through an edge. Along the grid it equals GridWalk's result exactly.
double stepsToEdge(const Ray& ray, Vec2 from, Vec2 edge) {
  const Vec2 gap = from - ray.origin;
  if (edge.x == 0) return gap.x / ray.direction.x;
  return edge.y == 0 ? gap.y / ray.direction.y : cross(gap, edge) / cross(ray.direction, edge);
}

double distanceToSegment(Vec2 point, Vec2 from, Vec2 to) {
  const Vec2 edge = to - from;
  return length(point - from -
                edge * std::clamp(dot(point - from, edge) / dot(edge, edge), 0.0, 1.0));
}

}  // namespace

Face faceOf(Vec2 normal) {
  if (std::abs(normal.x) > std::abs(normal.y)) return normal.x > 0 ? Face::East : Face::West;
  return normal.y > 0 ? Face::South : Face::North;
}

std::optional<Prism::Chord> Prism::chordOfPolygon(const Ray& ray) const {
  Chord chord{-kInfinity, kInfinity};
  Vec2 from = toWorld(solid_.outline.corners.back());
  for (const Vec2 corner : solid_.outline.corners) {
    const Vec2 edge = toWorld(corner) - from;
    const double inwards = cross(edge, ray.direction);
    if (inwards == 0) {
      // A ray along an edge runs just east or south of it, as one along a grid line does.
      const double inside = cross(edge, ray.origin - from);
      if (inside < 0 || (inside == 0 && cross(edge, {1, 1}) < 0)) return std::nullopt;
    } else if (const double steps = stepsToEdge(ray, from, edge); inwards < 0) {
      chord.exit = std::min(chord.exit, steps);
    } else if (steps > chord.enter) {
      chord.enter = steps;
      chord.outwards = rightOf(edge) * -1;
    }
    from = toWorld(corner);
  }
  if (chord.outwards == Vec2{} || chord.enter > chord.exit * (1 + kOverlap)) return std::nullopt;
  return chord;
}

std::optional<Prism::Chord> Prism::chordOfPanel(const Ray& ray) const {
  const Vec2 from = toWorld(solid_.outline.corners.front());
  const Vec2 edge = toWorld(solid_.outline.corners.back()) - from;
  const double inwards = cross(edge, ray.direction);
  if (inwards == 0) return std::nullopt;
  const double steps = stepsToEdge(ray, from, edge);
  const double along = dot(ray.at(steps) - from, edge) / dot(edge, edge);
  if (std::abs(along - 0.5) > 0.5 + kOverlap) return std::nullopt;
  return Chord{steps, steps, rightOf(edge) * (inwards > 0 ? -1 : 1)};
}

std::optional<Prism::Chord> Prism::chordOfCircle(const Ray& ray, const Circle& circle) const {
  // In cells it is a true circle, even if they are not square.
  const Vec2 direction = ray.direction / world_.cellSize;
  const Vec2 start = toFraction(ray.origin) - circle.centre;
  const double speedSquared = dot(direction, direction);
  const double middle = -dot(start, direction) / speedSquared;
  const Vec2 nearest = start + direction * middle;
  const double room = circle.radius * circle.radius - dot(nearest, nearest);
  if (!(room > 0)) return std::nullopt;
  const double half = std::sqrt(room / speedSquared);
  return Chord{middle - half, middle + half, (nearest - direction * half) / world_.cellSize};
}

std::optional<Hit> Prism::hit(const Passage& passage) const {
  const Outline& outline = solid_.outline;
  const Ray& ray = passage.ray;
  const auto chord = outline.circle      ? chordOfCircle(ray, *outline.circle)
                     : outline.isPanel() ? chordOfPanel(ray)
                                         : chordOfPolygon(ray);
  const double first = passage.entry.steps;
  if (!chord || chord->exit <= 0 || chord->exit * (1 + kOverlap) < first ||
      chord->enter > passage.exit * (1 + kOverlap))
    return std::nullopt;

  const double steps = std::clamp(chord->enter, first, passage.exit) + 0.0;
  Hit hit{.steps = steps,
          .exit = std::clamp(chord->exit, steps, passage.exit),
          .entry = chord->enter < 0                        ? Entry::AtOrigin
                   : chord->enter * (1 + kOverlap) < first ? Entry::FromNeighbour
                                                           : Entry::ThroughSide,
          .part = Part::Solid,
          .closesBelow = solid_.base <= passage.tile.floorHeight,
          .closesAbove = !world_.hasSky() && solid_.top >= passage.tile.ceilingHeight,
          .layer = solid_.layer,
          .point = ray.at(steps),
          .normal = normalized(chord->outwards),
          .base = solid_.base,
          .top = solid_.top,
          .textureBase = solid_.textureBase,
          .cell = owner_};
  setMaterial(hit);
  if (hit.closesBelow) hit.material.underside = kNoTexture;
  if (hit.closesAbove) hit.material.top = kNoTexture;
  return hit;
}

void Prism::setMaterial(Hit& hit) const {
  hit.face = faceOf(hit.normal);
  const auto side = indexOf(hit.face);
  const bool isAlongGrid = hit.normal.x == 0 || hit.normal.y == 0;
  hit.material = {.seeThrough = solid_.seeThrough,
                  .side = (isAlongGrid ? solid_.sides : solid_.slanting)[side],
                  .top = solid_.topTexture,
                  .underside = solid_.underside,
                  .undersideKind = solid_.isRoof ? SurfaceKind::Ceiling : SurfaceKind::Wall};
  if (!isAlongGrid) {
    const double sideShade = world_.relief.value_or(Relief{}).sideShade;
    hit.material.shade = static_cast<float>(1 + (sideShade - 1) * hit.normal.y * hit.normal.y);
  }

  const Outline& outline = solid_.outline;
  const Vec2 right = rightOf(hit.normal) * -1;
  hit.textureWidth = length(right * world_.cellSize);
  double u = 0;
  if (outline.circle) {
    const double fromNorth =
        wrapDegrees(-90 - angleOf(toFraction(hit.point) - outline.circle->centre));
    u = fromNorth * kRadiansPerDegree * outline.circle->radius;
    hit.radius = outline.circle->radius * hit.textureWidth;
  } else if (outline.isPanel()) {
    const double leftEnd = std::min(dot(toWorld(outline.corners.front()), right),
                                    dot(toWorld(outline.corners.back()), right));
    u = std::max(0.0, dot(hit.point, right) - leftEnd) / hit.textureWidth;
  } else {
    // Counted across the whole map, so that it runs on from cell to cell.
    const Vec2 slide = origin_ * world_.cellSize - world_.cornerOf(owner_);
    u = dot(hit.point - slide, right) / hit.textureWidth;
  }
  hit.u = u - std::floor(u);
}

double Prism::distanceTo(Vec2 point) const {
  const Outline& outline = solid_.outline;
  const Vec2 at = toFraction(point);
  if (outline.circle)
    return std::max(0.0, length(at - outline.circle->centre) - outline.circle->radius);
  bool isInside = !outline.isPanel();
  double nearest = kInfinity;
  Vec2 from = outline.corners.back();
  for (const Vec2 to : outline.corners) {
    isInside = isInside && cross(to - from, at - from) >= 0;
    nearest = std::min(nearest, distanceToSegment(at, from, to));
    from = to;
  }
  return isInside ? 0 : nearest;
}

}  // namespace gridcast::internal
