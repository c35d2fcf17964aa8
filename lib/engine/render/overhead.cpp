#include "engine/render/overhead.hpp"

#include <algorithm>
#include <cmath>

#include "engine/render/caster.hpp"
#include "imaging/draw/shapes.hpp"

namespace gridcast::internal {
namespace {

constexpr int kMostRays = 128;
constexpr int kMinimapCells = 32;
constexpr int kMostPathPoints = 20'000;
constexpr double kFloorShade =
    0.4;  // Dark floors let walls and rays stand out. Higher ones are lighter.
constexpr double kPanelThickness = 0.08;
constexpr double kDoorThickness = 0.2;
constexpr Color kLeftRay{255, 40, 40};
constexpr Color kRightRay{40, 255, 40};
constexpr Color kMarkColor{255, 0, 0};
constexpr Color kPathColor{80, 200, 255};

/// Where a ray ends: at the first thing that blocks the eye, or far off the map.
Vec2 endOf(const Caster& caster, const World& world, double eye) {
  for (const Hit& hit : caster.hits()) {
    if (!hit.material.seeThrough && hit.top > eye && hit.base <= eye) return hit.point;
  }
  return caster.ray().at(length(world.extent()));
}

}  // namespace

Overhead::Overhead(const World& world, const Shot& shot, Rect cells, Size most)
    : world_(world),
      shot_(shot),
      geometry_(world, shot),
      origin_(world.cornerOf({cells.x, cells.y})) {
  const Vec2 extent = world.cornerOf({cells.width, cells.height});
  scale_ = std::min(most.width / extent.x, most.height / extent.y);
  cellPixels_ = scale_ * std::min(world.cellSize.x, world.cellSize.y);
  const auto pixels = [this](double side) {
    return std::max(1, static_cast<int>(std::lround(side * scale_)));
  };
  picture_ = generateBitmap({pixels(extent.x), pixels(extent.y)}, [this](int x, int y) {
    return colorAt(origin_ + Vec2{x + 0.5, y + 0.5} / scale_);
  });
}

Color Overhead::texelAt(TextureId texture, Vec2 at, double pixelsAcross) const {
  const Texture& texels = world_.textures[world_.shownAt(texture, shot_.time)];
  int level = 0;
  while (level + 1 < texels.levels() && texels.size(level + 1).width >= pixelsAcross) ++level;
  const Size size = texels.size(level);
  const auto index = [](double part, int side) {
    return static_cast<int>(std::clamp(part * side, 0.0, side - 1.0));
  };
  return texels.at(index(at.x, size.width), index(at.y, size.height), level);
}

/// Solids that hang above the eye are faint, so that the way under them shows.
Color Overhead::colorAt(Vec2 point) const {
  const Cell cell = world_.cellAt(point);
  const Vec2 inCell = (point - world_.cornerOf(cell)) / world_.cellSize;
  Color color = colorOfCell(cell, inCell);
  geometry_.forEachPrism(cell, [&](const Prism& prism) {
    const Solid& solid = prism.solid();
    const double halfThickness =
        solid.outline.isPanel() ? std::max(kPanelThickness, 1.5 / cellPixels_) / 2 : 0;
    if (solid.isRoof || prism.distanceTo(point) > halfThickness) return;
    const Color top = over(texelAt(solid.topTexture, inCell, cellPixels_), color);
    color = solid.base > geometry_.tileAt(cell).floorHeight + world_.wallHeight / 2
                ? mix(color, top, kFullWeight / 3)
                : top;
  });
  return color;
}

Color Overhead::colorOfCell(Cell cell, Vec2 inCell) const {
  const Tile& tile = geometry_.tileAt(cell);
  const double shade =
      kFloorShade * (1 + std::clamp(tile.floorHeight / world_.wallHeight, -0.8, 1.2));
  const bool onGridLine = cellPixels_ >= 8 && std::min(inCell.x, inCell.y) * cellPixels_ < 1;
  const Color floor =
      shaded(texelAt(tile.floor, inCell, cellPixels_), onGridLine ? shade * 0.7 : shade);
  if (tile.structure == Structure::Open) return floor;
  if (tile.structure == Structure::Wall) {
    // Where the sides differ, each shows along its own edge.
    const bool alike = tile.textureOf(Face::East) == tile.textureOf(Face::West) &&
                       tile.textureOf(Face::North) == tile.textureOf(Face::South);
    const Face face = alike ? Face::Top : faceOf(inCell - Vec2{0.5, 0.5});
    return over(texelAt(tile.textureOf(face), inCell, cellPixels_), floor);
  }
  if (!tile.doorRunsEastWest) std::swap(inCell.x, inCell.y);
  inCell.x -= geometry_.doorOpen(cell);
  const double halfThickness = std::max(kDoorThickness, 1.5 / cellPixels_) / 2;
  if (inCell.x < 0 || std::abs(inCell.y - 0.5) > halfThickness) return floor;
  return over(texelAt(tile.textureOf(Face::Top), inCell, cellPixels_), floor);
}

void Overhead::drawFan(const Lens& lens) {
  const RayTable table(lens.singleSampled(), shot_.fov);
  const Camera camera(table, shot_.pose, world_.wallHeight);
  Caster::Scratch scratch;
  Caster caster(geometry_, camera, scratch);
  const Vec2 eye = toPixels(shot_.pose.position);
  const int strips = table.stripCount();
  const int count = std::min(strips, kMostRays);
  const int gaps = std::max(1, count - 1);
  for (int i = 0; i < count; ++i) {
    const int strip = i * (strips - 1) / gaps;
    caster.look(static_cast<int>(std::ceil(table.strip(strip).column)));
    drawLine(picture_, eye, toPixels(endOf(caster, world_, shot_.pose.z)), 1,
             mix(kLeftRay, kRightRay, kFullWeight * i / gaps));
  }
  drawEye();
}

void Overhead::drawCamera() {
  const Vec2 eye = toPixels(shot_.pose.position);
  const Vec2 ahead = eye + unitVector(shot_.pose.heading) * std::max(6.0, cellPixels_ * 0.4);
  const double width = std::max(1.0, cellPixels_ / 24);
  drawLine(picture_, eye, ahead, width + 2, kBlack);
  drawEye();
  drawLine(picture_, eye, ahead, width, kWhite);
}

void Overhead::drawMark(Vec2 point) {
  const Vec2 middle{std::clamp(toPixels(point).x, 0.0, 1.0 * picture_.width()),
                    std::clamp(toPixels(point).y, 0.0, 1.0 * picture_.height())};
  const double arm = std::max(5.0, cellPixels_ / 4);
  for (const auto& [width, color] : {std::pair(arm / 3 + 3, kWhite), {arm / 3, kMarkColor}}) {
    for (const Vec2 way : {Vec2{arm, arm}, {arm, -arm}})
      drawLine(picture_, middle - way, middle + way, width, color);
  }
}

void Overhead::drawEye() {
  const Vec2 eye = toPixels(shot_.pose.position);
  const double radius = std::max(1.5, cellPixels_ / 8);
  drawDisc(picture_, eye, radius + 1, kBlack);
  drawDisc(picture_, eye, radius, kWhite);
}

void Overhead::drawPath(const CameraPath& path) {
  const double width = std::max(1.5, cellPixels_ / 16);
  const int step = 1 + path.size() / kMostPathPoints;
  Vec2 previous = toPixels(path.poseOf(0).position);
  drawDisc(picture_, previous, 1.5 * width, kPathColor);
  for (int index = step; index - step < path.size() - 1; index += step) {
    const Vec2 next = toPixels(path.poseOf(std::min(index, path.size() - 1)).position);
    drawLine(picture_, previous, next, width, kPathColor);
    previous = next;
  }
  drawDisc(picture_, previous, 2.5 * width, kPathColor);
}

void Overhead::drawFixtures() {
  const double side = std::max(3.0, 0.6 * cellPixels_);
  for (int index = 0; index < static_cast<int>(world_.sprites.size()); ++index) {
    const Sprite& sprite = world_.sprites[index];
    if (!shot_.shows(index, sprite)) continue;
    const Vec2 middle = toPixels(shot_.placementOf(index, sprite).position);
    const Vec2 corner = middle - Vec2{side, side} / 2;
    forEachPixel(picture_, corner, corner + Vec2{side, side}, [&](Vec2 centre, Color& pixel) {
      pixel = over(texelAt(sprite.texture, (centre - corner) / side, side), pixel);
    });
  }
  const std::vector<Light>& lights = world_.illumination.lights;
  for (int index = 0; index < std::ssize(lights); ++index) {
    const auto position = shot_.stateOf(index, lights[index]).position;
    if (!position) continue;
    const auto level = [](double share) { return static_cast<std::uint8_t>(255 * share); };
    const auto [r, g, b] = lights[index].color;
    const double radius = std::max(1.0, cellPixels_ / 12);
    drawDisc(picture_, toPixels(position->map), radius + 1, kBlack);
    drawDisc(picture_, toPixels(position->map), radius, {level(r), level(g), level(b)});
  }
}

Overhead wholeMap(const World& world, const Shot& shot, std::optional<Size> most) {
  constexpr int kPreferredSide = 1280;
  const Size cells = world.map.size();
  const int longest = std::max(cells.width, cells.height);
  const int side = longest * std::clamp(kPreferredSide / longest, 1, 64);
  return {world, shot, {0, 0, cells.width, cells.height}, most.value_or(Size{side, side})};
}

Bitmap drawMinimap(const World& world, const Lens& lens, const Shot& shot) {
  const Size most{lens.resolution.width / 3, lens.resolution.height / 3};
  if (most.area() == 0) return {};
  const Cell camera = world.cellAt(shot.pose.position);
  const int width = std::min(world.map.width(), kMinimapCells);
  const int height = std::min(world.map.height(), kMinimapCells);
  const Rect window{std::clamp(camera.x - width / 2, 0, world.map.width() - width),
                    std::clamp(camera.y - height / 2, 0, world.map.height() - height), width,
                    height};
  Overhead overhead(world, shot, window, most);
  overhead.drawFixtures();
  overhead.drawFan(lens);
  return overhead.picture();
}

}  // namespace gridcast::internal
