#include "scenes/map/solid_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "base/core/trig.hpp"
#include "engine/geometry/box.hpp"
#include "scenes/document/scene_keys.hpp"

namespace gridcast::internal {

namespace {

constexpr double kSmallest = 1e-6;

std::vector<double> readFractions(const Node& list, std::string_view what, std::size_t count) {
  std::vector<double> numbers;
  for (const Node& item : list.items(what, count, count)) numbers.push_back(item.number(kShare));
  return numbers;
}

Outline readBox(const Node& box) {
  const std::vector<double> edges =
      readFractions(box, "[x0, y0, x1, y1], in fractions of the cell", 4);
  if (edges[2] - edges[0] < kSmallest || edges[3] - edges[1] < kSmallest)
    box.fail(R"(x1 and y1 must be greater than x0 and y0; for no thickness, use "panel")");
  return Outline::box({edges[0], edges[1]}, {edges[2], edges[3]});
}

Outline readCircle(const Node& node) {
  const std::vector<double> numbers =
      readFractions(node, "[x, y, radius], in fractions of the cell", 3);
  const Circle circle{{numbers[0], numbers[1]}, node.at(2).number({kSmallest, 0.5})};
  constexpr double kRounding = 1e-12;
  if (std::max(std::abs(circle.centre.x - 0.5), std::abs(circle.centre.y - 0.5)) + circle.radius >
      0.5 + kRounding)
    node.fail("the circle reaches outside its cell, which runs from 0 to 1");
  return {circle};
}

std::vector<Vec2> readCorners(const Node& list, std::string_view what, std::size_t least,
                              std::size_t most) {
  std::vector<Vec2> corners;
  for (const Node& item : list.items(what, least, most)) {
    const std::vector<double> point = readFractions(item, "[x, y], in fractions of the cell", 2);
    if (!corners.empty() && length(Vec2{point[0], point[1]} - corners.back()) < kSmallest)
      item.fail("this point is the same as the one before");
    corners.push_back({point[0], point[1]});
  }
  return corners;
}

/// Its corners may go round either way, and the last may repeat the first.
Outline readPolygon(const Node& node) {
  std::vector<Vec2> corners = readCorners(
      node, fmt::format("a list of 3 to {} points [x, y]", limits::kCorners), 3, limits::kCorners);
  if (length(corners.back() - corners.front()) < kSmallest) corners.pop_back();
  const auto edgeAt = [&](std::size_t i) {
    return corners[(i + 1) % corners.size()] - corners[i % corners.size()];
  };
  double area = 0;
  for (std::size_t i = 0; i < corners.size(); ++i) area += cross(corners[i], edgeAt(i)) / 2;
  if (std::abs(area) < kSmallest * kSmallest)
    node.fail(R"(the polygon has no area, or crosses itself; for no thickness, use "panel")");

  double turned = 0;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const double turn = angleOf(
        {dot(edgeAt(i), edgeAt(i + 1)), cross(edgeAt(i), edgeAt(i + 1)) * (area > 0 ? 1 : -1)});
    if (turn < -kSmallest)
      node.at((i + 1) % corners.size())
          .fail("the polygon is not convex at this corner; make it of several solids");
    turned += turn;
  }
  if (turned > 361) node.fail("the polygon crosses itself; it must be convex");
  if (area < 0) std::reverse(corners.begin(), corners.end());
  return {std::nullopt, corners};
}

Outline readOutline(const Node& solid) {
  const std::string_view kind = solid.oneOf({"box", "polygon", "circle", "panel"});
  if (kind == "box") return readBox(solid[kind]);
  if (kind == "polygon") return readPolygon(solid[kind]);
  if (kind == "circle") return readCircle(solid[kind]);
  if (kind == "panel") return {std::nullopt, readCorners(solid[kind], "two points [x, y]", 2, 2)};
  return Outline::box({0, 0}, {1, 1});
}

void readHeights(const Node& node, const Tile& tile, const World& world, Solid& solid) {
  const bool isCovered = tile.ceiling != kNoTexture;
  solid.base = node["base"].number(kAnyNumber, tile.floorHeight);
  solid.top = node["top"].number(kAnyNumber, isCovered ? tile.ceilingHeight : world.wallHeight);
  if (solid.top <= solid.base)
    (node["top"] ? node["top"] : node)
        .fail(fmt::format("the solid's top, at {}, is not above its base, at {}", solid.top,
                          solid.base));
  solid.base = std::max(solid.base, tile.floorHeight);
  solid.textureBase = textureBaseUnder(world, solid.base);
  if (!world.hasSky()) solid.top = std::min(solid.top, tile.ceilingHeight);
}

}  // namespace

bool slants(const Outline& outline) {
  if (outline.circle) return true;
  Vec2 from = outline.corners.back();
  return std::any_of(outline.corners.begin(), outline.corners.end(), [&](Vec2 to) {
    const Vec2 edge = to - std::exchange(from, to);
    return edge.x != 0 && edge.y != 0;
  });
}

std::vector<Solid> readSolids(const Node& list, const Tile& tile, const World& world,
                              const std::optional<TextureLibrary::Sides>& usualSides,
                              TextureLibrary& textures) {
  std::vector<Solid> solids;
  for (const Node& node :
       list.items(fmt::format("a list of up to {} solids", limits::kSolidsInCell), 0,
                  limits::kSolidsInCell)) {
    if (!node.isObject())
      node.expected(R"(a solid: an object such as {"circle": [0.5, 0.5, 0.2], "wall": 1})");
    node.allowKeys(keys::kSolid);
    Solid solid{.outline = readOutline(node), .seeThrough = node["see_through"].boolean(false)};
    readHeights(node, tile, world, solid);
    static_assert(kWallLayer + limits::kSolidsInCell <= UINT8_MAX);
    solid.layer = static_cast<Layer>(kWallLayer + 1 + solids.size());

    const TextureLibrary::Sides sides =
        node["wall"] || !usualSides ? textures.findSides(node["wall"]) : *usualSides;
    const auto alpha =
        solid.seeThrough ? TextureLibrary::Alpha::Blend : TextureLibrary::Alpha::Ignore;
    const auto plain = [&](TextureLibrary::PictureId picture) {
      return textures.use(picture, alpha);
    };
    solid.sides = textures.useSides(sides, alpha);
    solid.slanting = textures.useSlantingSides(sides, alpha);
    solid.topTexture = plain(node["floor"] ? textures.find(node["floor"]) : sides.front());
    solid.underside = plain(node["ceiling"] ? textures.find(node["ceiling"]) : sides.front());
    if (solid.top > solid.base) solids.push_back(std::move(solid));
  }
  return solids;
}

}  // namespace gridcast::internal
