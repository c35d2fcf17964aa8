#include "support/body_oracle.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "support/support.hpp"

namespace gridcast::internal::testing {
namespace {

constexpr int kSide = 9;
constexpr int kQuarters = 4;

constexpr std::string_view kLegend = R"(
  "D": {"door": 1}, "P": 1,
  "|": {"solids": [{"panel": [[0.5, 0], [0.5, 1]]}]},
  "-": {"solids": [{"panel": [[0, 0.25], [1, 0.25]], "see_through": true}]},
  "b": {"solids": [{"box": [0.25, 0.5, 0.75, 1]}]},
  "t": {"solids": [{"polygon": [[0.1, 0.1], [0.8, 0.3], [0.3, 0.7]]}]},
  "o": {"solids": [{"circle": [0.5, 0.5, 0.3]}]},
  "s": {"sprite": {"texture": 1, "solid": true, "width": 0.5}},
  "S": {"sprite": {"texture": 1, "solid": true, "width": 2.1, "visible": false}},
  "u": {"floor_height": 0.25}, "U": {"floor_height": 0.5}, "v": {"floor_height": -0.25},
  "e": {"solids": [{"top": 0.25}, {"box": [0.5, 0, 1, 1], "top": 0.5}]},
  "E": {"solids": [{"top": 0.25}, {"box": [0, 0.25, 1, 1], "top": 0.5}, {"box": [0, 0.75, 1, 1], "top": 0.75}]},
  "k": {"solids": [{"panel": [[0.75, 0], [0.75, 1]], "top": 0.2}]},
  "B": {"solids": [{"base": 0.6, "top": 0.75}]},
  "h": {"solids": [{"box": [0.25, 0, 0.5, 1], "base": 0.4, "top": 1.5}]},
  "p": {"floor_height": -1}, "L": {"floor_height": 1},
  "w": {"floor_height": 0.3, "ceiling": 1, "ceiling_height": 0.75})";

std::vector<Vec2> cornersOfCell(const World& world, Vec2 corner) {
  std::vector<Vec2> corners = Outline::box(corner, corner + Vec2{1, 1}).corners;
  for (Vec2& point : corners) point = point * world.cellSize;
  return corners;
}

std::string sceneText(RandomSequence& random, Terrain terrain) {
  constexpr std::array kCellSizes{"1", "1", "0.7", "[1.5, 1]"};
  const std::string_view cellSize = kCellSizes.at(random.below(kCellSizes.size()));
  std::string symbols = "###DDP|-btsS";
  if (cellSize.front() != '[') symbols += 'o';  // The oracle knows no ellipses.
  if (terrain != Terrain::Flat) symbols += "uuuUUUveeeEEkBBh";
  if (terrain == Terrain::Pits) symbols += "ppppLww";
  const int percent = terrain == Terrain::Flat ? 40 : 55;
  std::string rows;
  for (int y = 0; y < kSide; ++y) {
    std::string row(kSide, '#');
    for (int x = 1; y > 0 && y + 1 < kSide && x + 1 < kSide; ++x) {
      const int symbol = random.below(static_cast<int>(symbols.size()));
      row[x] = random.below(100) < percent ? symbols[symbol] : '.';
    }
    rows += fmt::format(R"({}"{}")", y == 0 ? "" : ",", row);
  }
  return fmt::format(
      R"({{"map": [{}], "legend": {{{}}}, "cell_size": {}, "wall_height": 1, "sky": 1,
          "textures": ["#808080"], "player": {{"x": 0.1, "y": 0.1, "z": 2}}}})",
      rows, kLegend, cellSize);
}

}  // namespace

RandomWorld::RandomWorld(std::uint64_t seed, Terrain terrain)
    : random(seed, RandomSequence::Use::Map), scene(parseScene(sceneText(random, terrain))) {
  const World& world = scene.world;
  for (int id = 0; id < kSide * kSide; ++id) {
    const Cell cell = world.cellOf(id);
    const Structure structure = world.tileAt(cell).structure;
    if (structure == Structure::Door) shot.doors[cell] = 1.0 * below(kQuarters + 1) / kQuarters;
    const bool isInner = std::min(cell.x, cell.y) > 1 && std::max(cell.x, cell.y) < kSide - 2;
    if (structure == Structure::Wall && isInner && below(2) == 0)
      shot.pushes[cell] = toVec2(kNeighbourSteps.at(below(4))) * (1.0 * below(5) / kQuarters);
  }
  for (int index = 0; index < std::ssize(world.sprites); ++index) {
    if (below(2) == 0) {
      const Vec2 place = point();
      shot.sprites[index] = {place, world.floorAt(place)};
    }
    if (below(3) == 0) shot.visibility[index] = !world.sprites[index].isVisible;
  }
}

Vec2 RandomWorld::point() {
  const bool isOnQuarters = below(3) == 0;
  const auto along = [&] {
    return isOnQuarters ? 1 + 1.0 * below((kSide - 2) * kQuarters) / kQuarters
                        : between(1, kSide - 1);
  };
  return Vec2{along(), along()} * scene.world.cellSize;
}

double BodyOracle::Thing::distanceTo(Vec2 point) const {
  if (corners.size() == 1) return std::max(0.0, length(point - corners[0]) - radius);
  bool isInside = corners.size() > 2;
  double least = kInfinity;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const Vec2 edge = corners[(i + 1) % corners.size()] - corners[i];
    const Vec2 offset = point - corners[i];
    isInside = isInside && cross(edge, offset) >= 0;
    least = std::min(
        least, length(offset - edge * std::clamp(dot(offset, edge) / dot(edge, edge), 0.0, 1.0)));
  }
  return isInside ? 0 : least;
}

BodyOracle::BodyOracle(const World& world, const Shot& shot) : world_(world) {
  for (int id = 0; id < kSide * kSide; ++id) addCell(world.cellOf(id), shot);
  for (int index = 0; index < std::ssize(world.sprites); ++index) {
    const Sprite& sprite = world.sprites[index];
    const Placement foot = shot.placementOf(index, sprite);
    if (!shot.shows(index, sprite)) continue;
    things_.push_back({{foot.position},
                       sprite.width / 2,
                       foot.z,
                       foot.z + sprite.height,
                       {SurfaceKind::Sprite, index}});
  }
  labelParts();
}

void BodyOracle::addCell(Cell cell, const Shot& shot) {
  const Tile& tile = world_.tileAt(cell);
  const Contact wall{SurfaceKind::Wall, world_.idOf(cell)};
  if (tile.structure == Structure::Wall) {
    const Vec2 slide = shot.pushes.contains(cell) ? shot.pushes.at(cell) : Vec2{};
    things_.push_back({.corners = cornersOfCell(world_, toVec2(cell) + slide), .contact = wall});
  } else if (tile.structure == Structure::Door && shot.doors.at(cell) < 1) {
    things_.push_back(
        {.corners = {world_.onDoor(cell, shot.doors.at(cell)), world_.onDoor(cell, 1)},
         .contact = {SurfaceKind::Door, wall.id}});
  }
  things_.push_back({cornersOfCell(world_, toVec2(cell)), 0, -kInfinity, tile.floorHeight, wall});
  for (const Solid& solid : tile.solids) {
    const auto& circle = solid.outline.circle;
    Thing& thing = things_.emplace_back(
        Thing{circle ? std::vector{circle->centre} : solid.outline.corners,
              circle ? circle->radius * world_.cellSize.x : 0, solid.base, solid.top, wall});
    for (Vec2& corner : thing.corners) corner = (toVec2(cell) + corner) * world_.cellSize;
  }
}

double BodyOracle::clearance(Vec2 point, double ground, std::optional<Contact> only) const {
  double least = kInfinity;
  for (const Thing& thing : things_) {
    if (thing.top > ground + 0.34 && thing.base < ground + 0.5 && (!only || thing.contact == only))
      least = std::min(least, thing.distanceTo(point));
  }
  return least;
}

void BodyOracle::labelParts() {
  parts_ = Raster<int>({kSide * kQuarters, kSide * kQuarters}, -1);
  std::vector<Thing> straight;
  std::copy_if(things_.begin(), things_.end(), std::back_inserter(straight),
               [](const Thing& thing) { return thing.top > 0.5 && thing.corners.size() % 2 == 0; });
  const auto isFree = [&](Vec2 quarters) {
    return std::none_of(straight.begin(), straight.end(), [&](const Thing& thing) {
      return thing.distanceTo(quarters / kQuarters * world_.cellSize) < 1e-9;
    });
  };
  for (int part = 0; part < static_cast<int>(parts_.size().area()); ++part) {
    std::vector<Cell> open{{part % parts_.width(), part / parts_.width()}};
    while (!open.empty()) {
      const Cell at = open.back();
      open.pop_back();
      if (parts_.at(at.x, at.y) >= 0) continue;
      parts_.at(at.x, at.y) = part;
      for (const Cell step : kNeighbourSteps) {
        const Cell next = at + step;
        if (parts_.size().contains(next.x, next.y) && parts_.at(next.x, next.y) < 0 &&
            isFree(centreOf(at) + toVec2(step) / 2))
          open.push_back(next);
      }
    }
  }
}

bool BodyOracle::connects(Vec2 from, Vec2 to) const {
  const Cell a = cellHolding(from / world_.cellSize * kQuarters);
  const Cell b = cellHolding(to / world_.cellSize * kQuarters);
  return parts_.at(a.x, a.y) == parts_.at(b.x, b.y);
}

}  // namespace gridcast::internal::testing
