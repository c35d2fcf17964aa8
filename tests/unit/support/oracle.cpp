#include "support/oracle.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace gridcast::internal::testing {
namespace {

using Surface = Oracle::Surface;

double radians(double degrees) { return degrees * std::numbers::pi / 180; }
double fraction(double value) { return value - std::floor(value); }

/// Meets a segment that is seen from its front, with `left` on the viewer's left.
bool meet(Vec2 eye, Vec2 direction, Vec2 left, Vec2 right, Surface& surface) {
  const double facing = cross(direction, right - left);
  if (facing <= 0) return false;
  surface.distance = cross(left - eye, right - left) / facing;
  surface.u = cross(left - eye, direction) / facing;
  return surface.distance > 0 && surface.u >= 0 && surface.u < 1;
}

void sortByDistance(std::vector<Surface>& surfaces) {
  std::stable_sort(surfaces.begin(), surfaces.end(),
                   [](const Surface& a, const Surface& b) { return a.distance < b.distance; });
}

}  // namespace

Oracle::Oracle(const Scene& scene)
    : world_(scene.world),
      lens_(scene.lens),
      shot_(scene.shot()),
      scale_(lens_.wallScale.value_or(lens_.projection == Projection::Planar
                                          ? lens_.resolution.width / 2.0 /
                                                std::tan(radians(shot_.fov / 2))
                                          : lens_.resolution.width / radians(shot_.fov))) {}

double Oracle::angleOf(int column) const {
  const double width = lens_.resolution.width;
  if (lens_.projection == Projection::Angular)
    return radians(column * shot_.fov / width - shot_.fov / 2);
  return std::atan((2 * (column + 0.5) / width - 1) * std::tan(radians(shot_.fov / 2)));
}

Vec2 Oracle::directionOf(int column) const {
  const double angle = radians(shot_.pose.heading) + angleOf(column);
  return {std::cos(angle), std::sin(angle)};
}

double Oracle::depthPerDistance(int column) const {
  const double cosine = std::cos(angleOf(column));
  if (lens_.fisheye == Fisheye::Calibrated)
    return std::round(cosine * lens_.calibrationHeight) / lens_.calibrationHeight;
  return lens_.fisheye == Fisheye::None ? 1 : cosine;
}

void Oracle::crossCell(Cell cell, Vec2 direction, std::vector<Surface>& found) const {
  const Tile& tile = world_.tileAt(cell);
  const auto add = [&](Face face, Vec2 left, Vec2 right) {
    const Vec2 corner{1.0 * cell.x, 1.0 * cell.y};
    Surface surface{tile.structure == Structure::Door ? SurfaceKind::Door : SurfaceKind::Wall, face,
                    world_.idOf(cell)};
    if (!meet(shot_.pose.position, direction, (corner + left) * world_.cellSize,
              (corner + right) * world_.cellSize, surface))
      return;
    const Vec2 inCell = interpolate(left, right, surface.u);
    if (inCell.x > 1 || inCell.y > 1) return;  // The part of a door that has slid into the wall.
    surface.texture = tile.textureOf(face);
    surface.blends = tile.seeThrough;
    found.push_back(surface);
  };
  const double open = tile.doorOpen;
  if (tile.structure == Structure::Wall) {
    add(Face::West, {0, 0}, {0, 1});
    add(Face::South, {0, 1}, {1, 1});
    add(Face::East, {1, 1}, {1, 0});
    add(Face::North, {1, 0}, {0, 0});
  } else if (tile.structure == Structure::Door && tile.doorRunsEastWest) {
    add(Face::South, {open, 0.5}, {open + 1, 0.5});
    add(Face::North, {open + 1, 0.5}, {open, 0.5});
  } else if (tile.structure == Structure::Door) {
    add(Face::West, {0.5, open}, {0.5, open + 1});
    add(Face::East, {0.5, open + 1}, {0.5, open});
  }
}

void Oracle::crossSprites(Vec2 direction, std::vector<Surface>& found) const {
  const Vec2 eye = shot_.pose.position;
  for (int index = 0; index < static_cast<int>(world_.sprites.size()); ++index) {
    const Sprite& sprite = world_.sprites[index];
    const Vec2 at = sprite.placement.position;
    const double facing =
        shot_.fov >= 180 ? std::atan2(at.y - eye.y, at.x - eye.x) : radians(shot_.pose.heading);
    const Vec2 half = Vec2{-std::sin(facing), std::cos(facing)} * (sprite.width / 2);
    Surface surface{
        .kind = SurfaceKind::Sprite, .id = index, .texture = sprite.texture, .blends = true};
    if (meet(eye, direction, at - half, at + half, surface)) found.push_back(surface);
  }
}

std::vector<Surface> Oracle::crossings(int column) const {
  std::vector<Surface> found;
  const Vec2 direction = directionOf(column);
  for (int id = 0; id < static_cast<int>(world_.map.size().area()); ++id)
    crossCell(world_.cellOf(id), direction, found);
  crossSprites(direction, found);
  sortByDistance(found);
  return found;
}

void Oracle::crossLevels(Vec2 direction, double climb, std::vector<Surface>& found) const {
  const auto add = [&](SurfaceKind kind, double height, auto textureIn) {
    const double distance = (height - shot_.pose.z) / climb;
    const Vec2 point = (shot_.pose.position + direction * distance) / world_.cellSize;
    if (distance <= 0 || length(point) > 1e8) return;
    const Cell cell{static_cast<int>(std::floor(point.x)), static_cast<int>(std::floor(point.y))};
    const TextureId texture = textureIn(world_.tileAt(cell));
    if (texture != kNoTexture)
      found.push_back({kind, Face::Top, world_.idOf(cell), distance, texture, fraction(point.x),
                       fraction(point.y)});
  };
  add(SurfaceKind::Floor, 0, [](const Tile& tile) { return tile.floor; });
  add(SurfaceKind::Ceiling, world_.wallHeight, [](const Tile& tile) { return tile.ceiling; });
  for (const Tile& wall : world_.tiles) {
    if (wall.structure != Structure::Wall || wall.seeThrough) continue;
    add(SurfaceKind::Wall, wall.height,
        [&](const Tile& tile) { return &tile == &wall ? tile.textureOf(Face::Top) : kNoTexture; });
  }
}

Vec3 Oracle::sightAt(int column, double y) const {
  const double horizon =
      lens_.resolution.height / 2.0 + scale_ * std::tan(radians(shot_.pose.pitch));
  const double above = y == horizon ? -0x1p-17 : horizon - y;  // The horizon itself is floor.
  return {directionOf(column), above / scale_ * depthPerDistance(column)};
}

Oracle::Pixel Oracle::pixel(int column, double y) const {
  const double climb = sightAt(column, y).z;
  std::vector<Surface> found;
  for (Surface surface : crossings(column)) {
    const double height = shot_.pose.z + climb * surface.distance;
    if (surface.kind == SurfaceKind::Sprite) {
      const Sprite& sprite = world_.sprites[surface.id];
      surface.v = 1 - (height - sprite.placement.z) / sprite.height;
      if (surface.v >= 0 && surface.v < 1) found.push_back(surface);
    } else if (height > 0 && height <= world_.tileAt(world_.cellOf(surface.id)).height) {
      surface.v = fraction(-height / world_.wallHeight);
      found.push_back(surface);
    }
  }
  crossLevels(directionOf(column), climb, found);
  const double skyU = fraction((radians(shot_.pose.heading) + angleOf(column)) / radians(360));
  found.push_back({SurfaceKind::Sky, Face::Top, -1, std::numeric_limits<double>::infinity(),
                   world_.sky, skyU, std::max(1 - climb, 1e-3)});
  sortByDistance(found);
  found.erase(
      std::find_if(found.begin(), found.end(), [](const Surface& s) { return !s.blends; }) + 1,
      found.end());

  Pixel result;
  for (auto surface = found.rbegin(); surface != found.rend(); ++surface) {
    const Texture& texture = world_.textures.at(surface->texture);
    const Vec2 at{surface->u * texture.size().width, surface->v * texture.size().height};
    const double margin =
        1e-4 * (1 + (std::isinf(surface->distance) ? 0 : surface->distance / world_.cellSize.x));
    result.onTexelEdge |=
        std::min(std::abs(at.x - std::round(at.x)), std::abs(at.y - std::round(at.y))) < margin;
    const Color texel = texture.at(static_cast<int>(at.x), static_cast<int>(at.y));
    result.color = over(texel, result.color);
    if (texel.a >= 128) result.surface = *surface;
  }
  result.depth = result.surface.distance * (shot_.fov < 180 ? std::cos(angleOf(column)) : 1);
  return result;
}

}  // namespace gridcast::internal::testing
