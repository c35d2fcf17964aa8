#pragma once

#include <optional>
#include <string>

#include "engine/bodies/body.hpp"
#include "engine/bodies/shapes.hpp"
#include "engine/world/shot.hpp"

namespace gridcast::internal {

/// The cells that a wall enters as it slides so far along one axis, in that order.
std::vector<Cell> cellsOnWayOf(Cell wall, Vec2 slide);

/// Says where a body can stand and what stops it, in the world as a shot has it. Routes, walks,
/// agents, cameras and pushed walls all ask here.
///
/// It is a view of a world and a shot, which must outlive it, and it sees changes to the shot. A
/// question costs in proportion to what is near and to what the shot moves. Only messages and
/// pushes allocate.
class BodyQuery {
 public:
  /// With everything as the scene has it.
  explicit BodyQuery(const World& world);
  BodyQuery(const World& world, const Shot& shot) : world_(world), shot_(shot) {}
  BodyQuery(const World& world, Shot&& shot) = delete;

  [[nodiscard]] const World& world() const { return world_; }
  [[nodiscard]] const Shot& shot() const { return shot_; }

  // The ground. It is a floor or the top of a solid, but never a wall, so no shot changes it.

  /// The highest ground at a point of a cell that is not above `z`, or else the floor.
  [[nodiscard]] double groundUnder(Cell cell, Vec2 point, double z, BodyKind kind) const;
  [[nodiscard]] double groundUnder(Vec2 point, double z) const {
    return groundUnder(world_.cellAt(point), point, z, BodyKind::Agent);
  }

  /// Where an agent stands that is put down at a point: on the lowest ground with room for its eye.
  /// If there is none, the floor.
  [[nodiscard]] double groundFor(Vec2 point, double eyeHeight) const;

  /// The eye of a scene's camera with no `z`. It is half a wall above the floor, unless that is
  /// inside a solid that it can stand on.
  [[nodiscard]] double defaultEyeAt(Vec2 point) const;

  /// The lowest thing above a body that stands on `ground` at a point of a cell.
  [[nodiscard]] double ceilingOver(Cell cell, Vec2 point, double ground, const Body& body) const;

  // Whole cells.

  /// Whether nothing but whole cells can be in a route's way.
  [[nodiscard]] bool hasOnlyWholeCells() const;

  /// Whether a cell is off the map, or has a wall that has not slid.
  [[nodiscard]] bool isWall(Cell cell) const;

  /// From 0 to 1.
  [[nodiscard]] double doorOpen(Cell cell) const;

  /// What keeps a body on `ground` out of a cell as a whole. Its solids may be stairs, so a cell
  /// that has any is never too low.
  [[nodiscard]] std::optional<Contact> obstacleOfCell(Cell cell, double ground,
                                                      const Body& body) const;

  // Bodies.

  struct Nearest {
    double distance = 0;
    Vec2 point;
    Contact contact;
  };

  /// The nearest thing in the way of a body on `ground`. If there is none within `range`, only the
  /// distance is set, to that. Whatever covers all of `leaving` is passed over.
  [[nodiscard]] Nearest nearestObstacle(Vec2 point, double ground, const Body& body, double range,
                                        std::optional<Disc> leaving = std::nullopt) const;

  /// Whether nothing is in the way within `clearance` of a point, once the doors that the shot
  /// leaves alone have opened. Both are measured in cells.
  [[nodiscard]] bool hasRoom(Vec2 point, double ground, const Body& body, double clearance) const;

  // Cameras, which need no ground and have no size. Sprites are not in their way.

  /// The solid of the world that a point is in, or null.
  [[nodiscard]] const Solid* solidAround(Vec2 point, double z) const;

  /// Why no camera can be at this place and eye height, as in "is inside the wall in cell (4, 2)".
  [[nodiscard]] std::optional<std::string> obstacleToCamera(Vec2 position, double z) const;

  /// The first thing that a straight line from a point on the map passes through.
  [[nodiscard]] std::optional<Contact> obstacleBetween(Vec3 from, Vec3 to) const;

  // Pushed walls.

  /// Why the wall of a cell cannot have slid so far along one axis, as in "would slide into cell
  /// (4, 2), which is not open". What the shot moves counts only where the wall ends.
  [[nodiscard]] std::optional<std::string> obstacleToPush(
      Cell wall, Vec2 slide, Arrival arrival = Arrival::Continued) const;

  /// The same, but only for what the cells on its way hold, and not for sprites or pushed walls.
  [[nodiscard]] std::optional<std::string> obstacleOnWayOf(Cell wall, Vec2 slide) const;

 private:
  struct Heights;

  [[nodiscard]] Heights heightsIn(const Tile& tile, double ground, const Body& body) const;
  [[nodiscard]] std::optional<std::string> obstacleToWallIn(Cell cell, const Tile& wall,
                                                            const Box& swept) const;
  [[nodiscard]] std::optional<int> spriteInWayOf(Cell wall, Vec2 slide, Arrival arrival) const;

  // Each passes `visit` a footprint and its Contact.
  template <class Visit>
  void forEachObstacleIn(Cell cell, double ground, const Body& body, Visit visit) const;
  template <class Visit>
  void forEachMovableObstacle(Cell first, Cell last, double ground, const Body& body,
                              Visit visit) const;

  /// Passes `visit` the cell and the Block of each wall that has slid.
  template <class Visit>
  void forEachPushedWall(Visit visit) const {
    for (const auto& [cell, slide] : shot_.pushes) {
      if (slide != Vec2{}) visit(cell, Block{toVec2(cell) + slide});
    }
  }

  /// Passes `visit` the index and the Placement of each solid and visible sprite that may reach
  /// into these cells.
  template <class Visit>
  void forEachSolidSprite(Cell first, Cell last, Visit visit) const {
    if (world_.solidSprites.empty()) return;
    world_.solidSprites.forEachNear(first, last, [&](int index) {
      const Sprite& sprite = world_.sprites[index];
      if (!shot_.sprites.contains(index) && shot_.shows(index, sprite))
        visit(index, sprite.placement);
    });
    for (const auto& [index, placement] : shot_.sprites) {
      const Sprite& sprite = world_.sprites[index];
      if (sprite.isSolid && shot_.shows(index, sprite)) visit(index, placement);
    }
  }

  const World& world_;
  const Shot& shot_;
};

}  // namespace gridcast::internal
