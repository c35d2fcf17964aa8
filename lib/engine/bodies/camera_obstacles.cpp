// The questions of a BodyQuery about a camera.
#include <fmt/format.h>

#include <algorithm>

#include "engine/bodies/body_query.hpp"

namespace gridcast::internal {
namespace {

/// The first solid along a line, of all that it is offered.
class FirstCrossing {
 public:
  FirstCrossing(double fromZ, double toZ) : z_(fromZ), rise_(toZ - fromZ) {}

  /// The line is over the solid's footprint within `over`, in shares of its length.
  void offer(std::optional<Stretch> over, double base, double top, Contact contact) {
    if (!over) return;
    const bool isThin = over->enter == over->exit;
    const Stretch between = stretchBetween(z_, rise_, base, top);
    const double enter = std::max({over->enter, between.enter, 0.0});
    const double exit = std::min({over->exit, between.exit, 1.0});
    // A line that only touches a thick solid stays outside it. One that ends on a panel has met it.
    constexpr double kTouch = 1e-9;
    const bool crosses = isThin ? enter > 0 && enter <= exit : exit - enter > kTouch;
    if (!crosses || enter >= least_) return;
    least_ = enter;
    contact_ = contact;
  }

  [[nodiscard]] std::optional<Contact> contact() const { return contact_; }

 private:
  double z_;
  double rise_;
  double least_ = kInfinity;
  std::optional<Contact> contact_;
};

}  // namespace

const Solid* BodyQuery::solidAround(Vec2 point, double z) const {
  const Cell cell = world_.cellAt(point);
  const Solid* found = nullptr;
  for (const Solid& solid : world_.tileAt(cell).solids) {
    if (!solid.outline.isPanel() && z >= solid.base && z <= solid.top &&
        Prism(world_, solid, cell).distanceTo(point) == 0)
      found = &solid;
  }
  return found;
}

std::optional<std::string> BodyQuery::obstacleToCamera(Vec2 position, double z) const {
  const Cell cell = world_.cellAt(position);
  if (!world_.contains(cell)) {
    const Vec2 extent = world_.extent();
    return fmt::format("is off the map, in cell {}; the map spans 0 <= x < {} and 0 <= y < {}",
                       toString(cell), extent.x, extent.y);
  }
  const Tile& tile = world_.tileAt(cell);
  if (!world_.hasSky() && z >= tile.ceilingHeight)
    return fmt::format("has its eye at z = {}, not below the ceiling at {}", z, tile.ceilingHeight);
  if (isWall(cell) && z <= tile.height)
    return fmt::format("is inside the wall in cell {}; it must be in an open cell", toString(cell));
  if (z <= tile.floorHeight)
    return fmt::format("has its eye at z = {}, not above the floor at {}", z, tile.floorHeight);

  std::optional<std::string> obstacle;
  const auto describe = [&](double base, double top) {
    obstacle = fmt::format(
        "has its eye at z = {}, inside something solid that runs from {} to {} in cell {}", z, base,
        top, toString(cell));
  };
  if (const Solid* solid = solidAround(position, z)) describe(solid->base, solid->top);
  forEachPushedWall([&](Cell owner, const Block& block) {
    const Tile& wall = world_.tileAt(owner);
    const Vec2 offset = toVec2(cell) - block.corner;
    const bool reachesCell = std::abs(offset.x) < 1 && std::abs(offset.y) < 1;
    if (reachesCell && z >= wall.floorHeight && z <= wall.height &&
        nearestPoint(world_, block, position) == position)
      describe(wall.floorHeight, wall.height);
  });
  return obstacle;
}

std::optional<Contact> BodyQuery::obstacleBetween(Vec3 from, Vec3 to) const {
  const Ray ray{from.map, to.map - from.map};
  FirstCrossing first(from.z, to.z);
  const auto offerCell = [&](Cell cell, Stretch across) {
    const Tile& tile = world_.tileAt(cell);
    const Contact wall{SurfaceKind::Wall, world_.idOf(cell)};
    if (across.enter < across.exit) {
      first.offer(across, -kInfinity, isWall(cell) ? tile.height : tile.floorHeight, wall);
      if (!world_.hasSky()) first.offer(across, tile.ceilingHeight, kInfinity, wall);
    }
    if (tile.structure == Structure::Door && doorOpen(cell) < 1) {
      const Segment shut{world_.onDoor(cell, doorOpen(cell)), world_.onDoor(cell, 1)};
      first.offer(stretchOver(world_, shut, ray), tile.floorHeight, tile.height,
                  {SurfaceKind::Door, wall.id});
    }
    for (const Solid& solid : tile.solids)
      first.offer(stretchOver(world_, Prism(world_, solid, cell), ray), solid.base, solid.top,
                  wall);
  };
  const Cell start = world_.cellAt(from.map);
  GridWalk walk(ray, start, world_.cellSize);
  for (Crossing entry{start}; world_.contains(entry.cell) || entry.grazing; entry = walk.next()) {
    offerCell(entry.cell, {entry.steps, walk.exit()});
    if (walk.exit() > 1) break;
  }
  forEachPushedWall([&](Cell owner, const Block& block) {
    const Tile& wall = world_.tileAt(owner);
    first.offer(stretchOver(world_, block, ray), wall.floorHeight, wall.height,
                {SurfaceKind::Wall, world_.idOf(owner)});
  });
  return first.contact();
}

}  // namespace gridcast::internal
