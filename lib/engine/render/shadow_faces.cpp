#include "engine/render/shadow_faces.hpp"

#include <utility>

#include "base/core/trig.hpp"

namespace gridcast::internal {

namespace {

bool hasTop(const World& world, const Solid& solid, const Tile& tile) {
  return world.hasSky() ? !solid.isRoof : solid.top < tile.ceilingHeight;
}

}  // namespace

ShadowFaces::ShadowFaces(const Geometry& geometry, const LightSource& source, OnFace onFace)
    : geometry_(geometry), world_(geometry.world()), source_(source), onFace_(std::move(onFace)) {}

bool ShadowFaces::isFull(Cell cell) const {
  const Tile& tile = geometry_.tileAt(cell);
  return !world_.hasSky() && Geometry::groundOf(tile) >= tile.ceilingHeight;
}

void ShadowFaces::findIn(Cell cell) {
  const Tile& tile = geometry_.tileAt(cell);
  for (const Face face : kSides) addBorder(cell, face);
  if (tile.structure == Structure::Door && !tile.seeThrough) addDoor(cell);
  if (world_.hasSky() && tile.ceiling != kNoTexture) {
    const auto [x, y] = cell;
    addFlat(std::array{world_.cornerOf(cell), world_.cornerOf({x + 1, y}),
                       world_.cornerOf({x + 1, y + 1}), world_.cornerOf({x, y + 1})},
            geometry_.roofOf(tile));
  }
  geometry_.forEachPrism(cell, [&](const Prism& prism) {
    const Solid& solid = prism.solid();
    if (solid.seeThrough) return;
    if (solid.outline.circle) {
      addCylinder(prism, *solid.outline.circle, tile);
    } else {
      addPolygon(prism, tile);
    }
  });
}

void ShadowFaces::addUpright(Vec2 from, Vec2 to, double base, double top) const {
  if (top > base) onFace_(std::array<Vec3, 4>{{{from, base}, {from, top}, {to, top}, {to, base}}});
}

void ShadowFaces::addFlat(std::span<const Vec2> outline, double height) {
  corners_.clear();
  for (const Vec2 corner : outline) corners_.push_back({corner, height});
  onFace_(corners_);
}

void ShadowFaces::addBorder(Cell cell, Face face) const {
  const Tile& tile = geometry_.tileAt(cell);
  const Cell next = beyond(cell, face);
  const Tile& neighbour = geometry_.tileAt(next);
  if (&neighbour == &tile) return;
  const Cell first{std::max(cell.x, next.x), std::max(cell.y, next.y)};
  const Vec2 from = world_.cornerOf(first);
  const Vec2 to =
      world_.cornerOf(runsEastWest(face) ? Cell{first.x + 1, first.y} : Cell{first.x, first.y + 1});

  if (isFull(next)) {
    const Relief relief = world_.relief.value_or(Relief{0, world_.wallHeight});
    if (dot(source_.seenFrom({from}).map, toVec2(outwardsFrom(face))) < 0)
      addUpright(from, to, relief.lowestFloor - world_.wallHeight,
                 relief.highestCeiling + world_.wallHeight);
    return;
  }
  addUpright(from, to, Geometry::groundOf(neighbour), Geometry::groundOf(tile));
  addUpright(from, to, geometry_.roofOf(tile), geometry_.roofOf(neighbour));
}

void ShadowFaces::addDoor(Cell cell) const {
  const Tile& tile = geometry_.tileAt(cell);
  const double open = geometry_.doorOpen(cell);
  if (open < 1)
    addUpright(world_.onDoor(cell, open), world_.onDoor(cell, 1), tile.floorHeight, tile.height);
}

void ShadowFaces::addPolygon(const Prism& prism, const Tile& tile) {
  const Solid& solid = prism.solid();
  outline_.clear();
  for (const Vec2 corner : solid.outline.corners) outline_.push_back(prism.toWorld(corner));
  if (solid.outline.isPanel())
    return addUpright(outline_.front(), outline_.back(), solid.base, solid.top);
  Vec2 from = outline_.back();
  for (const Vec2 to : outline_) {
    if (cross(to - from, source_.seenFrom({from}).map) > 0)
      addUpright(from, to, solid.base, solid.top);
    from = to;
  }
  if (solid.base > tile.floorHeight && source_.seenFrom({from, solid.base}).z > 0)
    addFlat(outline_, solid.base);
  if (hasTop(world_, solid, tile) && source_.seenFrom({from, solid.top}).z < 0)
    addFlat(outline_, solid.top);
}

/// What passes through a cylinder crosses one of its ends, or the chord between its two outlines
/// as the light sees them.
void ShadowFaces::addCylinder(const Prism& prism, const Circle& circle, const Tile& tile) {
  const Solid& solid = prism.solid();
  const Vec2 toLight = source_.seenFrom({prism.toWorld(circle.centre)}).map / world_.cellSize;
  const double distance = length(toLight);
  if (distance > (source_.isSun ? 0 : circle.radius)) {
    const double sine = source_.isSun ? 0 : circle.radius / distance;
    const Vec2 middle = circle.centre + toLight * (circle.radius * sine / distance);
    const Vec2 half = rightOf(toLight) * (circle.radius * std::sqrt(1 - sine * sine) / distance);
    addUpright(prism.toWorld(middle - half), prism.toWorld(middle + half), solid.base, solid.top);
  }
  const bool hasUnderside = solid.base > tile.floorHeight;
  if (!hasUnderside && !hasTop(world_, solid, tile)) return;

  constexpr int kCornersOfEnd = 32;
  outline_.clear();
  for (int i = 0; i < kCornersOfEnd; ++i) {
    outline_.push_back(
        prism.toWorld(circle.centre + unitVector(360.0 * i / kCornersOfEnd) * circle.radius));
  }
  if (hasUnderside) addFlat(outline_, solid.base);
  if (hasTop(world_, solid, tile)) addFlat(outline_, solid.top);
}

}  // namespace gridcast::internal
