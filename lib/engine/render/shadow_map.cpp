#include "engine/render/shadow_map.hpp"

#include <algorithm>

#include "engine/render/shadow_faces.hpp"

namespace gridcast::internal {

namespace {

/// Faces grow by this much, so that no light comes between two that meet.
constexpr double kFaceOverlap = 1e-4;

/// A face whose plane passes closer than this to the light is seen edge on.
constexpr double kEdgeOn = 1e-5;

/// In cells. It is more than all the nudges and overlaps together.
constexpr double kSlack = 0.01;

Vec3 unitOf(Vec3 vector) {
  const double size = std::sqrt(dot(vector, vector));
  return size > 0 ? vector / size : vector;
}

/// The side of the plane through `point` that `inwards` points to.
HalfSpace halfSpaceAt(const Vec3& point, Vec3 normal, const Vec3& inwards) {
  normal = unitOf(dot(normal, inwards) < 0 ? normal * -1 : normal);
  return {toFloats(normal), LightSpace::bounded(-dot(normal, point))};
}

Vec2 longestShadowBackwards(const Geometry& geometry, Vec3 towardsSun) {
  const World& world = geometry.world();
  const Relief relief = world.relief.value_or(Relief{0, world.wallHeight});
  const double height = std::max(geometry.highestTop(), relief.highestCeiling) - relief.lowestFloor;
  return towardsSun.map / world.cellSize * (height / towardsSun.z);
}

/// The cells of an area that are on the map, or next to it.
Rect cellsOf(const World& world, const Box& area) {
  const auto nearest = [&](Vec2 point) {
    const Cell cell = world.cellAt(point);
    return Cell{std::clamp(cell.x, -1, world.map.width()),
                std::clamp(cell.y, -1, world.map.height())};
  };
  const Cell first = nearest(area.least - world.cellSize * kSlack);
  const Cell last = nearest(area.most + world.cellSize * kSlack);
  return {first.x, first.y, last.x - first.x + 1, last.y - first.y + 1};
}

/// A ray never turns back in x or in y, so it reaches a cell only from one that is nearer to
/// `light` in one of them.
Raster<std::uint8_t> cellsReached(const ShadowFaces& faces, Rect cells, Cell light) {
  Raster<std::uint8_t> reached({cells.width, cells.height});
  const Cell start{std::clamp(light.x - cells.x, 0, cells.width - 1),
                   std::clamp(light.y - cells.y, 0, cells.height - 1)};
  for (const Cell way : {Cell{1, 1}, {1, -1}, {-1, 1}, {-1, -1}}) {
    for (int y = start.y; y >= 0 && y < cells.height; y += way.y) {
      bool fromBeside = y == start.y;
      for (int x = start.x; x >= 0 && x < cells.width; x += way.x) {
        const bool fromRowBefore = y != start.y && reached.at(x, y - way.y) != 0;
        fromBeside = (fromBeside || fromRowBefore) && !faces.isFull({cells.x + x, cells.y + y});
        reached.at(x, y) = fromBeside ? 1 : 0;
      }
    }
  }
  return reached;
}

}  // namespace

ShadowMap::ShadowMap(const Geometry& geometry, const LightSpace& space, const LightSource& source,
                     Box area)
    : world_(geometry.world()), space_(space), source_(source) {
  if (source.isSun) {
    sunwards_ = longestShadowBackwards(geometry, source.place);
    for (const Vec2 corner : {area.least, area.most})
      area.include(corner + sunwards_ * world_.cellSize);
  }
  cells_ = cellsOf(world_, area);
  int column = 0;
  ShadowFaces faces(geometry, source,
                    [&](std::span<const Vec3> corners) { addShadow(corners, column); });
  const Raster<std::uint8_t> reached = cellsReached(faces, cells_, world_.cellAt(source.place.map));
  addBounds(reached);
  for (int y = 0; y < cells_.height; ++y) {
    rowStarts_.push_back(shadows_.size());
    for (int x = 0; x < cells_.width; ++x) {
      column = cells_.x + x;
      if (reached.at(x, y) != 0) faces.findIn({column, cells_.y + y});
    }
  }
  rowStarts_.push_back(shadows_.size());
}

void ShadowMap::addBounds(const Raster<std::uint8_t>& reached) {
  Cell first{cells_.width, cells_.height};
  Cell end;
  for (int y = 0; y < cells_.height; ++y) {
    for (int x = 0; x < cells_.width; ++x) {
      if (reached.at(x, y) == 0) continue;
      first = {std::min(first.x, x), std::min(first.y, y)};
      end = {std::max(end.x, x + 1), y + 1};
    }
  }
  const auto add = [&](Cell corner, Vec2 inwards) {
    const Vec2 point = world_.cornerOf({cells_.x + corner.x, cells_.y + corner.y}) -
                       inwards * world_.cellSize * kSlack;
    bounds_.push_back(halfSpaceAt(space_.fromWorld({point}), {inwards}, {inwards}));
  };
  if (first.x > 0) add(first, {1, 0});
  if (first.y > 0) add(first, {0, 1});
  if (end.x < cells_.width) add(end, {-1, 0});
  if (end.y < cells_.height) add(end, {0, -1});
}

void ShadowMap::addShadow(std::span<const Vec3> corners, int column) {
  const LightSource light{source_.isSun ? source_.place : space_.fromWorld(source_.place),
                          source_.isSun};
  Vec3 middle;
  Vec3 normal;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    middle = middle + corners[i];
    if (i >= 2) normal = normal + cross(corners[i - 1] - corners[0], corners[i] - corners[0]);
  }
  middle = space_.fromWorld(middle / static_cast<double>(corners.size()));
  normal = unitOf(normal);
  if (std::abs(dot(normal, light.seenFrom(middle))) < kEdgeOn) return;

  shadows_.push_back({column, halfSpaces_.size(), corners.size() + 1});
  halfSpaces_.push_back(halfSpaceAt(middle, normal, light.seenFrom(middle) * -1));
  // Every other edge comes first, since two opposite ones rule out the most.
  for (const std::size_t parity : {0, 1}) {
    for (std::size_t i = parity; i < corners.size(); i += 2) {
      const Vec3 edge = unitOf(corners[(i + 1) % corners.size()] - corners[i]);
      const Vec3 point = space_.fromWorld(corners[i]) + cross(edge, normal) * kFaceOverlap;
      halfSpaces_.push_back(halfSpaceAt(point, cross(edge, light.seenFrom(point)), middle - point));
    }
  }
}

ShadowMap::Hull ShadowMap::hullOf(Sector sector) const {
  if (source_.isSun) {
    // No shadow falls further off than this, though a floor may run on to the horizon.
    const Vec2 middle =
        world_.cornerOf({cells_.x + cells_.width / 2, cells_.y + cells_.height / 2});
    const double extent = length(world_.cornerOf({cells_.width + 2, cells_.height + 2})) / 2 +
                          length(sunwards_ * world_.cellSize);
    sector.far =
        std::min(sector.far, length(space_.fromWorld({middle}).map) + extent / space_.unit());
    sector.near = std::min(sector.near, sector.far);
  }
  const Vec2 near = space_.toWorld(sector.direction * sector.near) / world_.cellSize;
  const Vec2 far = space_.toWorld(sector.direction * sector.far) / world_.cellSize;
  const Vec2 light = source_.place.map / world_.cellSize;
  Hull hull{{near, far, source_.isSun ? far + sunwards_ : light,
             source_.isSun ? near + sunwards_ : light},
            Vec2{1, 1} * (sector.spread * sector.far * space_.unit()) / world_.cellSize +
                Vec2{kSlack, kSlack}};
  const auto [top, bottom] =
      std::minmax({hull.corners[0].y, hull.corners[1].y, hull.corners[2].y, hull.corners[3].y});
  const auto rowAt = [this](double y) {
    return static_cast<int>(std::clamp(y - cells_.y, 0.0, 1.0 * cells_.height)) + cells_.y;
  };
  hull.rows = {rowAt(top - hull.margin.y), rowAt(bottom + hull.margin.y + 1)};
  return hull;
}

std::span<const ShadowMap::Shadow> ShadowMap::shadowsIn(const Hull& hull, int y) const {
  const Shadow* first = shadows_.data() + rowStarts_[y - cells_.y];
  const Shadow* end = shadows_.data() + rowStarts_[y - cells_.y + 1];
  if (first == end) return {};
  const double top = y - hull.margin.y;
  const double bottom = y + 1 + hull.margin.y;
  double left = kInfinity;
  double right = -left;
  for (std::size_t i = 0; i < hull.corners.size(); ++i) {
    Vec2 from = hull.corners[i];
    Vec2 to = hull.corners[(i + 1) % hull.corners.size()];
    if (from.y > to.y) std::swap(from, to);
    if (to.y < top || from.y > bottom) continue;
    const double slant = to.y > from.y ? (to.x - from.x) / (to.y - from.y) : 0;
    const double upper = from.y < top ? from.x + (top - from.y) * slant : from.x;
    const double lower = to.y > bottom ? to.x + (bottom - to.y) * slant : to.x;
    left = std::min({left, upper, lower});
    right = std::max({right, upper, lower});
  }
  first = std::partition_point(
      first, end, [&](const Shadow& shadow) { return shadow.column + 1 < left - hull.margin.x; });
  return {first, std::partition_point(first, end, [&](const Shadow& shadow) {
            return shadow.column <= right + hull.margin.x;
          })};
}

}  // namespace gridcast::internal
