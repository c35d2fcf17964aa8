// opengl SCENE LAST_FRAME.ppm: draws a benchmark scene's path into memory with OpenGL through
// OSMesa, which is the usual way to render without a window, and prints the processor milliseconds
// of a frame. LP_NUM_THREADS=0 keeps llvmpipe to one thread. Only the scene loading is gridcast's.

#include <GL/osmesa.h>
#include <fmt/format.h>

#include <algorithm>
#include <ctime>
#include <fstream>

#include "base/core/trig.hpp"
#include "engine/geometry/box.hpp"
#include "scenes/reader/scene_reader.hpp"

namespace gridcast::internal {
namespace {

/// From left to right, as seen from outside.
struct Side {
  Vec2 left;
  Vec2 right;
  TextureId texture;
};

void bindTexture(TextureId texture) { glBindTexture(GL_TEXTURE_2D, texture + 1); }

void uploadTextures(const World& world) {
  const bool isNearest = world.filter == Filter::Nearest;
  for (TextureId id = 0; id < std::ssize(world.textures); ++id) {
    const Texture& texture = world.textures[id];
    bindTexture(id);
    glTexParameteri(GL_TEXTURE_2D, GL_GENERATE_MIPMAP, isNearest ? GL_FALSE : GL_TRUE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, isNearest ? GL_NEAREST : GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER,
                    isNearest ? GL_NEAREST : GL_LINEAR_MIPMAP_LINEAR);
    if (world.filter == Filter::Anisotropic)
      glTexParameterf(GL_TEXTURE_2D, GL_TEXTURE_MAX_ANISOTROPY_EXT, 16);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, texture.sheet().width());
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, texture.size().width, texture.size().height, 0,
                 GL_RGBA, GL_UNSIGNED_BYTE, texture.row(0).data());
  }
}

/// The benchmark's maps have cells of 1 x 1, which are open or hold a wall of height 1.
std::vector<Side> sidesOf(const World& world) {
  std::vector<Side> sides;
  for (int id = 0; id < std::ssize(world.map.values()); ++id) {
    const Cell cell = world.cellOf(id);
    for (const Face face : kSides) {
      const Cell outside = beyond(cell, face);
      if (!world.tileAt(cell).isOpaqueWall() || world.tileAt(outside).isOpaqueWall()) continue;
      const Vec2 out = toVec2(outwardsFrom(face)) / 2;
      const Vec2 middle = world.middleOf(cell) + out;
      sides.push_back(
          {middle + rightOf(out), middle - rightOf(out), world.tileAt(cell).textureOf(face)});
    }
  }
  return sides;
}

void corner(double u, double v, Vec2 place, double height) {
  glTexCoord2d(u, v);
  glVertex3d(place.x, height, place.y);
}

/// From near to far, so that hidden pixels are not shaded.
void drawWalls(std::vector<Side> sides, const Pose& pose) {
  const Vec2 forward = unitVector(pose.heading);
  std::erase_if(sides, [&](const Side& side) {
    return cross(side.right - side.left, pose.position - side.left) <= 0 ||
           dot(side.left - pose.position, forward) < -1;
  });
  const auto away = [&](const Side& side) {
    return length(side.left + side.right - pose.position * 2);
  };
  std::sort(sides.begin(), sides.end(),
            [&](const Side& a, const Side& b) { return away(a) < away(b); });
  for (const Side& side : sides) {
    bindTexture(side.texture);
    glBegin(GL_QUADS);
    corner(0, 0, side.left, 1);
    corner(1, 0, side.right, 1);
    corner(1, 1, side.right, 0);
    corner(0, 1, side.left, 0);
    glEnd();
  }
}

void drawLevel(TextureId texture, double height, Vec2 extent) {
  bindTexture(texture);
  glBegin(GL_QUADS);
  for (const Vec2 place : {Vec2{}, Vec2{extent.x, 0}, extent, Vec2{0, extent.y}})
    corner(place.x, place.y, place, height);
  glEnd();
}

void drawFrame(const World& world, const std::vector<Side>& sides, const Pose& pose) {
  glClear(GL_DEPTH_BUFFER_BIT);
  glLoadIdentity();
  glRotated(pose.heading + 90, 0, 1, 0);
  glTranslated(-pose.position.x, -pose.z, -pose.position.y);
  drawWalls(sides, pose);
  drawLevel(world.outside.floor, 0, world.extent());
  drawLevel(world.outside.ceiling, 1, world.extent());
  glFinish();
}

int run(const fs::path& sceneFile, const fs::path& lastFrame) {
  const Scene scene = loadScene(sceneFile, {}, bestSimd());
  const auto [width, height] = scene.lens.resolution;
  Bitmap pixels({width, height});
  OSMesaMakeCurrent(OSMesaCreateContextExt(OSMESA_RGBA, 24, 0, 0, nullptr), pixels.values().data(),
                    GL_UNSIGNED_BYTE, width, height);
  OSMesaPixelStore(OSMESA_Y_UP, 0);
  uploadTextures(scene.world);
  glEnable(GL_TEXTURE_2D);
  glEnable(GL_DEPTH_TEST);
  constexpr double kNear = 0.05;
  const double half = kNear * tanDegrees(scene.shot(0).fov / 2);
  glMatrixMode(GL_PROJECTION);
  glFrustum(-half, half, -half * height / width, half * height / width, kNear, 64);
  glMatrixMode(GL_MODELVIEW);

  const std::vector<Side> sides = sidesOf(scene.world);
  const int frames = scene.path.value().size();
  drawFrame(scene.world, sides, scene.shot(0).pose);  // Compiles the shaders.
  const std::clock_t start = std::clock();
  for (int frame = 0; frame < frames; ++frame)
    drawFrame(scene.world, sides, scene.shot(frame).pose);
  fmt::print("{}\n", 1e3 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC / frames);

  std::ofstream picture(lastFrame, std::ios::binary);
  picture << fmt::format("P6 {} {} 255\n", width, height);
  for (const Color color : pixels.values()) picture << color.r << color.g << color.b;
  return 0;
}

}  // namespace
}  // namespace gridcast::internal

int main(int argc, char** argv) {
  return argc == 3 ? gridcast::internal::run(argv[1], argv[2]) : 2;
}
