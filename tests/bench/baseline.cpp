// The benchmark's baseline: a textbook raycaster. One thread draws column by column in scalar code,
// and stock stb_image_write saves each frame. Only the scene loading is gridcast's.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "scenes/reader/scene_reader.hpp"

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#include <stb_image_write.h>

namespace gridcast::internal {
namespace {

struct Wall {
  double depth;
  double u;
  const Texture* texture;
};

Wall castRay(const World& world, Vec2 eye, Vec2 ray) {
  Cell cell{static_cast<int>(eye.x), static_cast<int>(eye.y)};
  const Vec2 delta{std::abs(1 / ray.x), std::abs(1 / ray.y)};
  Vec2 next{(ray.x < 0 ? eye.x - cell.x : cell.x + 1 - eye.x) * delta.x,
            (ray.y < 0 ? eye.y - cell.y : cell.y + 1 - eye.y) * delta.y};
  Face face = Face::West;
  double depth = 0;
  while (world.tileAt(cell).structure == Structure::Open) {
    if (next.x < next.y) {
      depth = std::exchange(next.x, next.x + delta.x);
      cell.x += ray.x < 0 ? -1 : 1;
      face = ray.x < 0 ? Face::East : Face::West;
    } else {
      depth = std::exchange(next.y, next.y + delta.y);
      cell.y += ray.y < 0 ? -1 : 1;
      face = ray.y < 0 ? Face::South : Face::North;
    }
  }
  const double along =
      runsEastWest(face) ? eye.x + depth * ray.x - cell.x : eye.y + depth * ray.y - cell.y;
  return {depth, face == Face::North || face == Face::East ? 1 - along : along,
          &world.textures[world.tileAt(cell).textureOf(face)]};
}

/// The benchmark's maps are closed, and the sides of its textures are powers of two.
Color texel(const Texture& texture, double u, double v) {
  const auto [width, height] = texture.size();
  return texture.at(static_cast<int>(u * width) & (width - 1),
                    static_cast<int>(v * height) & (height - 1));
}

void drawFrame(const World& world, const Shot& shot, Size size, std::vector<std::uint8_t>& rgb) {
  const double angle = shot.pose.heading * std::numbers::pi / 180;
  const double halfWidth = std::tan(shot.fov * std::numbers::pi / 360);
  const double scale = size.width / 2.0 / halfWidth;
  const double horizon = size.height / 2.0;
  const Vec2 forward{std::cos(angle), std::sin(angle)};
  const Vec2 eye = shot.pose.position;
  for (int x = 0; x < size.width; ++x) {
    const Vec2 ray = forward + rightOf(forward) * ((2 * (x + 0.5) / size.width - 1) * halfWidth);
    const Wall wall = castRay(world, eye, ray);
    const double height = scale / wall.depth;
    const double top = horizon - height / 2;
    const auto put = [&](int y, Color color) {
      std::copy_n(&color.r, 3, &rgb[3 * (Size{size.width, y}.area() + x)]);
    };
    const auto drawLevel = [&](int from, int to, const Texture& texture) {
      const bool flat = texture.size().area() == 1;
      for (int y = from; y < to; ++y) {
        const Vec2 point = flat ? Vec2{} : eye + ray * (scale / 2 / std::abs(y + 0.5 - horizon));
        put(y, flat ? texture.at(0, 0) : texel(texture, point.x, point.y));
      }
    };
    const int first = static_cast<int>(std::max(0.0, std::ceil(top - 0.5)));
    const int end = static_cast<int>(std::min(1.0 * size.height, std::ceil(top + height - 0.5)));
    drawLevel(0, first, world.textures[world.outside.ceiling]);
    for (int y = first; y < end; ++y)
      put(y, texel(*wall.texture, wall.u, (y + 0.5 - top) / height));
    drawLevel(end, size.height, world.textures[world.outside.floor]);
  }
}

int run(const fs::path& sceneFile, const fs::path& folder) {
  const Scene scene = loadScene(sceneFile, {}, bestSimd());
  const Size size = scene.lens.resolution;
  std::vector<std::uint8_t> rgb(3 * size.area());
  fs::create_directories(folder);
  for (int frame = 0; frame < scene.path.value().size(); ++frame) {
    drawFrame(scene.world, scene.shot(frame), size, rgb);
    const fs::path file = folder / fmt::format("frame_{:05}.png", frame);
    if (stbi_write_png(file.c_str(), size.width, size.height, 3, rgb.data(), 0) == 0) return 2;
  }
  return 0;
}

}  // namespace
}  // namespace gridcast::internal

int main(int argc, char** argv) {
  return argc == 3 ? gridcast::internal::run(argv[1], argv[2]) : 2;
}
