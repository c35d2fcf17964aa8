// Renders a path with gridcast's painter, but saves it through stb_image_write with the fast
// deflate hooked in. The benchmark shows with it what feeding the deflate library directly gains.

#include "batch/frame_encoder.hpp"
#include "formats/scene_reader.hpp"

int main(int argc, char** argv) {
  if (argc != 3) return 2;
  const gridcast::Scene scene = gridcast::loadScene(argv[1]);
  const auto names = gridcast::NamePattern::inFolder(argv[2]);
  gridcast::Renderer renderer(scene.world, scene.lens, gridcast::bestSimd());
  gridcast::Image image;
  for (int frame = 0; frame < scene.path.value().size(); ++frame) {
    renderer.aim(scene.shot(frame));
    gridcast::paintImage(renderer, gridcast::Threads(1), image);
    gridcast::writeImage(names.nameOf(frame), image);
  }
  return 0;
}
