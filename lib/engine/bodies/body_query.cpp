// The ground, and what is in the way of a body that stands on it.
#include "engine/bodies/body_query.hpp"

#include <algorithm>

namespace gridcast::internal {
namespace {

const Shot& unchangedShot() {
  static const Shot kShot;
  return kShot;
}

bool bearsWeight(const Solid& solid, BodyKind kind) {
  return !solid.outline.isPanel() && (kind == BodyKind::Agent || !solid.seeThrough);
}

template <class Shape>
bool covers(const World& world, const Shape& shape, const Disc& disc) {
  return std::all_of(kNeighbourSteps.begin(), kNeighbourSteps.end(), [&](Cell step) {
    const Vec2 rim = disc.centre + toVec2(step) * disc.radius;
    return nearestPoint(world, shape, rim) == rim;
  });
}

}  // namespace

/// A body's heights, as they count in one cell.
struct BodyQuery::Heights {
  double feet;
  double knee;  ///< It steps on or over all that ends below this.
  double head;
  double ceiling;  ///< Infinite under the open sky, and for a body on the roof.
};

BodyQuery::BodyQuery(const World& world) : BodyQuery(world, unchangedShot()) {}

double BodyQuery::groundUnder(Cell cell, Vec2 point, double z, BodyKind kind) const {
  const Tile& tile = world_.tileAt(cell);
  double ground = tile.floorHeight;
  for (const Solid& solid : tile.solids) {
    if (solid.top > ground && solid.top <= z && bearsWeight(solid, kind) &&
        Prism(world_, solid, cell).distanceTo(point) == 0)
      ground = solid.top;
  }
  return ground;
}

double BodyQuery::groundFor(Vec2 point, double eyeHeight) const {
  const Cell cell = world_.cellAt(point);
  const Tile& tile = world_.tileAt(cell);
  double ground = tile.floorHeight;
  const auto lifts = [&](const Solid& solid) {
    return solid.top > ground && solid.base <= ground + eyeHeight && !solid.isRoof &&
           bearsWeight(solid, BodyKind::Agent) && Prism(world_, solid, cell).distanceTo(point) == 0;
  };
  for (auto solid = tile.solids.begin();
       (solid = std::find_if(tile.solids.begin(), tile.solids.end(), lifts)) != tile.solids.end();)
    ground = solid->top;
  const bool hasRoom = tile.ceiling == kNoTexture || ground + eyeHeight < tile.ceilingHeight;
  return hasRoom ? ground : tile.floorHeight;
}

double BodyQuery::defaultEyeAt(Vec2 point) const {
  const double eyeHeight = world_.wallHeight / 2;
  const double eye = world_.floorAt(point) + eyeHeight;
  return solidAround(point, eye) == nullptr ? eye : groundFor(point, eyeHeight) + eyeHeight;
}

double BodyQuery::ceilingOver(Cell cell, Vec2 point, double ground, const Body& body) const {
  constexpr double kNear = 0.1;  // In cells, so that a thin panel counts too.
  const Tile& tile = world_.tileAt(cell);
  double ceiling = heightsIn(tile, ground, body).ceiling;
  for (const Solid& solid : tile.solids) {
    if (solid.base > ground + body.eyeHeight &&
        Prism(world_, solid, cell).distanceTo(point) < kNear)
      ceiling = std::min(ceiling, solid.base);
  }
  return ceiling;
}

bool BodyQuery::hasOnlyWholeCells() const {
  bool isPlain = !world_.relief;
  forEachSolidSprite({0, 0}, {world_.map.width(), world_.map.height()},
                     [&](int /*index*/, const Placement& /*foot*/) { isPlain = false; });
  forEachPushedWall([&](Cell /*cell*/, const Block& /*block*/) { isPlain = false; });
  return isPlain;
}

bool BodyQuery::isWall(Cell cell) const {
  if (!world_.contains(cell)) return true;
  if (world_.tileAt(cell).structure != Structure::Wall) return false;
  const auto push = shot_.pushes.find(cell);
  return push == shot_.pushes.end() || push->second == Vec2{};
}

double BodyQuery::doorOpen(Cell cell) const {
  const auto moved = shot_.doors.find(cell);
  return moved == shot_.doors.end() ? world_.tileAt(cell).doorOpen : moved->second;
}

BodyQuery::Heights BodyQuery::heightsIn(const Tile& tile, double ground, const Body& body) const {
  const double knee = ground + highestStepIn(world_);
  // An agent's rim stays out of a cell in which it would have no room once it had stepped up.
  const bool stepsUp = body.kind == BodyKind::Agent && tile.floorHeight <= knee;
  const double feet = stepsUp ? std::max(ground, tile.floorHeight) : ground;
  const bool isCovered =
      tile.ceiling != kNoTexture && (tile.ceilingHeight > ground || !world_.hasSky());
  return {feet, knee, feet + body.eyeHeight + headroomIn(world_),
          isCovered ? tile.ceilingHeight : kInfinity};
}

std::optional<Contact> BodyQuery::obstacleOfCell(Cell cell, double ground, const Body& body) const {
  const Tile& tile = world_.tileAt(cell);
  const bool isAgent = body.kind == BodyKind::Agent;
  const auto [feet, knee, head, ceiling] = heightsIn(tile, ground, body);
  const bool isTooLow = isAgent ? ceiling <= feet + body.eyeHeight : ceiling < head;
  if (isWall(cell) || tile.floorHeight > knee || isTooLow)
    return Contact{SurfaceKind::Wall, world_.idOf(cell)};
  if (isAgent && ground - tile.floorHeight > highestStepIn(world_) && tile.solids.empty())
    return Contact{SurfaceKind::Floor, world_.idOf(cell)};
  return std::nullopt;
}

template <class Visit>
void BodyQuery::forEachObstacleIn(Cell cell, double ground, const Body& body, Visit visit) const {
  if (const auto contact = obstacleOfCell(cell, ground, body))
    return visit(Block{toVec2(cell)}, *contact);

  const Tile& tile = world_.tileAt(cell);
  const bool isAgent = body.kind == BodyKind::Agent;
  if (tile.structure == Structure::Door && doorOpen(cell) < 1) {
    visit(Segment{world_.onDoor(cell, doorOpen(cell)), world_.onDoor(cell, 1)},
          Contact{SurfaceKind::Door, world_.idOf(cell)});
  }
  for (const Solid& solid : tile.solids) {
    const auto [feet, knee, head, ceiling] = heightsIn(tile, ground, body);
    const bool isCrampedStep = isAgent && solid.top > feet && bearsWeight(solid, body.kind) &&
                               ceiling <= solid.top + body.eyeHeight;
    if (solid.base < head && (solid.top > knee || isCrampedStep))
      visit(Prism(world_, solid, cell), Contact{SurfaceKind::Wall, world_.idOf(cell)});
  }
}

template <class Visit>
void BodyQuery::forEachMovableObstacle(Cell first, Cell last, double ground, const Body& body,
                                       Visit visit) const {
  forEachPushedWall([&](Cell cell, const Block& block) {
    visit(block, Contact{SurfaceKind::Wall, world_.idOf(cell)});
  });
  forEachSolidSprite(first, last, [&](int index, const Placement& foot) {
    const Sprite& sprite = world_.sprites[index];
    const double head = heightsIn(world_.tileAt(world_.cellAt(foot.position)), ground, body).head;
    if (foot.z < head && foot.z + sprite.height > ground)
      visit(Disc{foot.position, sprite.width / 2}, Contact{SurfaceKind::Sprite, index});
  });
}

BodyQuery::Nearest BodyQuery::nearestObstacle(Vec2 point, double ground, const Body& body,
                                              double range, std::optional<Disc> leaving) const {
  Nearest nearest{range};
  const auto offer = [&](const auto& shape, Contact contact) {
    const Vec2 touch = nearestPoint(world_, shape, point);
    const double distance = length(touch - point);
    if (distance < nearest.distance && !(leaving && covers(world_, shape, *leaving)))
      nearest = {distance, touch, contact};
  };
  const Cell least = world_.cellAt(point - Vec2{range, range});
  const Cell most = world_.cellAt(point + Vec2{range, range});
  const Cell first{std::max(least.x, -1), std::max(least.y, -1)};
  const Cell last{std::min(most.x, world_.map.width()), std::min(most.y, world_.map.height())};
  for (int y = first.y; y <= last.y; ++y) {
    for (int x = first.x; x <= last.x; ++x) forEachObstacleIn({x, y}, ground, body, offer);
  }
  forEachMovableObstacle(first, last, ground, body, offer);
  return nearest;
}

bool BodyQuery::hasRoom(Vec2 point, double ground, const Body& body, double clearance) const {
  bool isClear = true;
  const auto check = [&](const auto& shape, Contact contact) {
    const bool opens =
        contact.label == SurfaceKind::Door && !shot_.doors.contains(world_.cellOf(contact.id));
    isClear = isClear && (opens || !isWithin(world_, shape, point, clearance));
  };
  const Cell first = cellHolding(point - Vec2{clearance, clearance});
  const Cell last = cellHolding(point + Vec2{clearance, clearance});
  for (int y = first.y; y <= last.y; ++y) {
    for (int x = first.x; isClear && x <= last.x; ++x) {
      if (isWithin(world_, Block{toVec2({x, y})}, point, clearance))
        forEachObstacleIn({x, y}, ground, body, check);
    }
  }
  if (isClear) forEachMovableObstacle(first, last, ground, body, check);
  return isClear;
}

}  // namespace gridcast::internal
