#include "support/solid_oracle.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace gridcast::internal::testing {
namespace {

constexpr double kHuge = 1e9;

double sizeOf(Vec3 vector) { return std::sqrt(dot(vector, vector)); }

}  // namespace

SolidOracle::SolidOracle(const World& world, Shot shot) : world_(world), shot_(std::move(shot)) {
  for (int id = 0; id < static_cast<int>(world.map.size().area()); ++id) addCell(world.cellOf(id));
  const Vec2 end{1.0 * world.map.width(), 1.0 * world.map.height()};
  for (const Outline& beyond :
       {Outline::box({-kHuge, -kHuge}, {0, kHuge}), Outline::box({end.x, -kHuge}, {kHuge, kHuge}),
        Outline::box({0, -kHuge}, {end.x, 0}), Outline::box({0, end.y}, {end.x, kHuge})}) {
    bodies_.push_back({beyond, {}, -kHuge, 0, -1, SurfaceKind::Wall, SurfaceKind::Floor});
    if (!world.hasSky())
      bodies_.push_back(
          {beyond, {}, world.wallHeight, kHuge, -1, SurfaceKind::Wall, SurfaceKind::Ceiling});
  }
}

void SolidOracle::addCell(Cell cell) {
  const Tile& tile = world_.tileAt(cell);
  const Outline whole = Outline::box({0, 0}, {1, 1});
  const Vec2 origin{1.0 * cell.x, 1.0 * cell.y};
  const int id = world_.idOf(cell);
  bodies_.push_back(
      {whole, origin, -kHuge, tile.floorHeight, id, SurfaceKind::Wall, SurfaceKind::Floor});
  if (tile.ceiling != kNoTexture) {
    const double top = world_.hasSky() ? world_.relief.value().highestCeiling : kHuge;
    bodies_.push_back(
        {whole, origin, tile.ceilingHeight, top, id, SurfaceKind::Wall, SurfaceKind::Ceiling});
  }
  if (tile.structure == Structure::Wall) {
    const auto push = shot_.pushes.find(cell);
    bodies_.push_back({whole, origin + (push == shot_.pushes.end() ? Vec2{} : push->second),
                       tile.floorHeight, tile.height, id, SurfaceKind::Wall, SurfaceKind::Wall,
                       tile.seeThrough, tile.textureOf(Face::Top)});
  } else if (tile.structure == Structure::Door) {
    const Outline panel = tile.doorRunsEastWest ? Outline{{}, {{tile.doorOpen, 0.5}, {1, 0.5}}}
                                                : Outline{{}, {{0.5, tile.doorOpen}, {0.5, 1}}};
    bodies_.push_back({panel, origin, tile.floorHeight, tile.height, id, SurfaceKind::Door,
                       SurfaceKind::Door, tile.seeThrough, tile.textureOf(Face::Top)});
  }
  for (const Solid& solid : tile.solids) {
    if (!solid.isRoof)
      bodies_.push_back({solid.outline, origin, solid.base, solid.top, id, SurfaceKind::Wall,
                         SurfaceKind::Wall, solid.seeThrough, solid.topTexture});
  }
}

std::optional<SolidOracle::Crossing> SolidOracle::crossingOf(const Body& body, Vec3 from,
                                                             Vec3 direction) const {
  const Vec2 start = from.map / world_.cellSize - body.origin;
  const Vec2 way = direction.map / world_.cellSize;
  Crossing crossing{-kHuge * kHuge, kHuge * kHuge};
  // The ray is `outside` beyond a face, and that changes by `speed` with each step.
  const auto clip = [&](double outside, double speed, Vec3 normal) {
    if (speed < 0 && -outside / speed > crossing.enter)
      crossing = {-outside / speed, crossing.exit, normal};
    if (speed > 0) crossing.exit = std::min(crossing.exit, -outside / speed);
    if (speed == 0 && outside > 0) crossing.exit = -kHuge * kHuge * 2;
  };
  const std::vector<Vec2>& corners = body.outline.corners;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const Vec2 edge = corners[(i + 1) % corners.size()] - corners[i];
    const Vec2 outwards{edge.y, -edge.x};
    clip(dot(outwards, start - corners[i]) - (corners.size() == 2 ? 1e-13 : 0), dot(outwards, way),
         {outwards / world_.cellSize});
    if (corners.size() == 2) clip(dot(edge, corners[i] - start), -dot(edge, way), {});
  }
  if (const auto& circle = body.outline.circle) {
    const Vec2 offset = start - circle->centre;
    const double a = std::max(dot(way, way), 1e-40);
    const double b = dot(offset, way);
    const double discriminant = b * b - a * (dot(offset, offset) - circle->radius * circle->radius);
    if (discriminant < 0) return std::nullopt;
    const double enter = (-b - std::sqrt(discriminant)) / a;
    crossing = {
        enter, (-b + std::sqrt(discriminant)) / a, {(offset + way * enter) / world_.cellSize}};
  }
  clip(from.z - body.top, direction.z, {{}, 1});
  clip(body.base - from.z, -direction.z, {{}, -1});
  return crossing.enter <= crossing.exit ? std::optional(crossing) : std::nullopt;
}

std::optional<SolidOracle::Meeting> SolidOracle::firstOn(Vec3 from, Vec3 direction) const {
  std::optional<Meeting> first;
  for (const Body& body : bodies_) {
    const auto crossing = crossingOf(body, from, direction);
    if (!crossing || crossing->enter <= 0) continue;
    const double tie = first && first->id == body.id ? 1e-10 : 0;
    if (first && first->steps * (1 + tie) <= crossing->enter) continue;
    const bool isLid = crossing->normal.z != 0;
    if (!isLid || !body.seeThrough)
      first = {crossing->enter, crossing->normal / sizeOf(crossing->normal),
               isLid ? body.lids : body.sides, body.id, body.texture};
  }
  return first;
}

bool SolidOracle::isBlocked(Vec3 from, Vec3 direction, double steps) const {
  return std::any_of(bodies_.begin(), bodies_.end(), [&](const Body& body) {
    const auto crossing = body.seeThrough ? std::nullopt : crossingOf(body, from, direction);
    return crossing && crossing->exit > 0 && crossing->enter < steps;
  });
}

std::optional<Brightness> SolidOracle::lightAt(Vec3 point, Vec3 normal, double margin) const {
  const Illumination& all = world_.illumination;
  Brightness sum = all.ambient;
  bool isClear = true;
  const Vec3 along = normal.z == 0 ? Vec3{rightOf(normal.map)} : Vec3{{1, 0}};
  const Vec3 across = cross(normal, along);
  const auto add = [&](auto towardsLight, double steps, Brightness color, double strength) {
    if (strength <= 0) return;
    const auto isLit = [&](Vec3 offset) {
      const Vec3 from = point + offset * margin + normal * (margin * 1e-4);
      return !isBlocked(from, towardsLight(from), steps);
    };
    const bool lit = isLit({});
    for (const Vec3 offset :
         {along + across, along - across, across - along, (along + across) * -1, normal})
      isClear = isClear && isLit(offset) == lit;
    if (lit)
      sum = {sum.r + color.r * strength, sum.g + color.g * strength, sum.b + color.b * strength};
  };
  for (const Light& light : all.lights) {
    const Vec3 place = light.state.position.value_or(Vec3{shot_.pose.position, shot_.pose.z});
    const double distance = sizeOf(place - point);
    const double fall = std::max(0.0, 1 - std::pow(distance / light.radius, 2));
    isClear = isClear && distance > world_.cellSize.x / 8;
    add([&](Vec3 from) { return place - from; }, 1, light.color,
        light.state.intensity * dot(normal, place - point) / distance * fall * fall);
  }
  if (all.sun) {
    const double heading = all.sun->heading * std::numbers::pi / 180;
    const double elevation = all.sun->elevation * std::numbers::pi / 180;
    const Vec3 direction{Vec2{std::cos(heading), std::sin(heading)} * std::cos(elevation),
                         std::sin(elevation)};
    add([&](Vec3 /*from*/) { return direction; }, kHuge, all.sun->color,
        all.sun->intensity * dot(normal, direction));
  }
  return isClear ? std::optional(sum) : std::nullopt;
}

}  // namespace gridcast::internal::testing
