// Renders a path with gridcast's painter, but saves it through stb_image_write with the fast
// deflate hooked in. The benchmark shows with it what feeding the deflate library directly gains.

#include "output/frame_encoder.hpp"
#include "scene/scene_reader.hpp"

int main(int argc, char** argv) {
  using namespace gridcast::internal;  // NOLINT(google-build-using-namespace)
  if (argc != 3) return 2;
  const Scene scene = loadScene(argv[1], {}, bestSimd());
  const auto names = NamePattern::inFolder(argv[2]);
  Renderer renderer(scene.world, scene.lens, bestSimd());
  Image image;
  for (int frame = 0; frame < scene.path.value().size(); ++frame) {
    renderer.aim(scene.shot(frame));
    paintImage(renderer, Threads(1), image);
    writeImage(names.nameOf(frame), image, bestSimd());
  }
  return 0;
}
