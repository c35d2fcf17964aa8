#include "frames/batch/corrections.hpp"

#include <algorithm>
#include <cmath>

#include "engine/geometry/geometry.hpp"
#include "engine/render/lighting.hpp"

namespace gridcast::internal {
namespace {

/// In cells, and far more than any rounding.
constexpr double kNear = 1e-5;

bool hasSideOnLine(const Outline& outline, Vec2 point, Vec2 direction) {
  const auto isOn = [&](Vec2 corner) { return std::abs(cross(direction, corner - point)) < kNear; };
  return std::ranges::count_if(outline.corners, isOn) >= 2;
}

bool maySharePlane(const Outline& a, const Outline& b) {
  if (a.circle && b.circle)
    return length(a.circle->centre - b.circle->centre) +
               std::abs(a.circle->radius - b.circle->radius) <
           kNear;
  for (std::size_t i = 0; i < a.corners.size(); ++i) {
    const Vec2 edge = a.corners[(i + 1) % a.corners.size()] - a.corners[i];
    if (hasSideOnLine(b, a.corners[i], normalized(edge))) return true;
  }
  return false;
}

bool mayCoincide(const World& world, const Tile& tile, const Solid& a, const Solid& b) {
  const bool shareTop = a.top == b.top && (world.hasSky() || a.top < tile.ceilingHeight);
  const bool shareBase = a.base == b.base && a.base > tile.floorHeight;
  return shareTop || shareBase ||
         (a.base < b.top && b.base < a.top && maySharePlane(a.outline, b.outline));
}

Outline outlineOfStructure(const Tile& tile) {
  if (tile.structure == Structure::Wall) return Outline::box({0, 0}, {1, 1});
  if (tile.doorRunsEastWest) return {std::nullopt, {{0, 0.5}, {1, 0.5}}};
  return {std::nullopt, {{0.5, 0}, {0.5, 1}}};
}

bool mayHaveCoincidingFaces(const World& world, const Tile& tile) {
  if (tile.solids.empty()) return false;
  std::vector<Solid> all = tile.solids;
  if (tile.structure != Structure::Open)
    all.push_back({outlineOfStructure(tile), tile.floorHeight, tile.height});
  for (auto later = all.begin(); later != all.end(); ++later) {
    const auto meets = [&](const Solid& earlier) {
      return mayCoincide(world, tile, earlier, *later);
    };
    if (std::any_of(all.begin(), later, meets)) return true;
  }
  return false;
}

bool hasGlass(const Tile& tile) {
  return tile.seeThrough || std::ranges::any_of(tile.solids, &Solid::seeThrough);
}

bool isLitOnSurface(const World& world, const Sprite& sprite, const Placement& placement) {
  return !sprite.glows && Geometry(world).isOnSurface(middleOf(sprite, placement));
}

}  // namespace

Corrections::Corrections(const Scene& scene, std::span<const Output> outputs)
    : world_(scene.world),
      lens_(scene.lens),
      writesDepth_(std::ranges::count(outputs, Channel::Depth, &Output::channel) > 0),
      lightsSprites_(!world_.sprites.empty() &&
                     (!world_.illumination.lights.empty() || world_.illumination.sun)),
      hasSolids_(std::ranges::any_of(world_.tiles,
                                     [](const Tile& tile) { return !tile.solids.empty(); })) {
  const auto hasCoincidingFaces = [this](const Tile& tile) {
    return mayHaveCoincidingFaces(world_, tile);
  };
  const auto isOnSurface = [this](const Sprite& sprite) {
    return isLitOnSurface(world_, sprite, sprite.placement);
  };
  // In wide strips, rounding also chose between glass and an opaque side of the next cell.
  mayChangeAll_ = std::ranges::any_of(world_.tiles, hasCoincidingFaces) ||
                  (lens_.rays && hasSolids_ && std::ranges::any_of(world_.tiles, hasGlass)) ||
                  (lightsSprites_ && std::ranges::any_of(world_.sprites, isOnSurface));
}

bool Corrections::mayChange(const Shot& shot) const {
  const auto changesLook = [this](const auto& push) {
    return push.second != Vec2{} && mayChangeWhenPushed(push.first);
  };
  const auto isOnSurface = [this](const auto& moved) {
    return isLitOnSurface(world_, world_.sprites[moved.first], moved.second);
  };
  return mayChangeAll_ || (writesDepth_ && hasRowOnHorizon(shot)) ||
         std::ranges::any_of(shot.pushes, changesLook) ||
         (lightsSprites_ && std::ranges::any_of(shot.sprites, isOnSurface));
}

/// Such a row had an infinite depth.
bool Corrections::hasRowOnHorizon(const Shot& shot) const {
  const double row = horizonOf(lens_, wallScaleOf(lens_, shot.fov), shot.pose.pitch) - 0.5;
  return std::abs(row - std::round(row)) < Camera::kEdgeRounding;
}

/// Its texture jumped, or it lost a door's frame, or it may have slid up to a solid or a sprite.
bool Corrections::mayChangeWhenPushed(Cell cell) const {
  const Tile& wall = world_.tileAt(cell);
  const auto isFramed = [&](Face face) {
    return textureOfSide(wall, face, world_.tileAt(beyond(cell, face))) != wall.textureOf(face);
  };
  return textureBaseUnder(world_, wall.floorHeight) != wall.floorHeight ||
         std::ranges::any_of(kSides, isFramed) || hasSolids_ || lightsSprites_ ||
         (lens_.rays && wall.seeThrough);
}

}  // namespace gridcast::internal
