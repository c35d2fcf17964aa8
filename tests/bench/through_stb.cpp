// Renders a path with gridcast's painter, but saves it through stb_image_write with the fast
// deflate hooked in. The benchmark shows with it what feeding the deflate library directly gains.

#include "output/frame_encoder.hpp"
#include "scene/scene_reader.hpp"

int main(int argc, char** argv) {
  if (argc != 3) return 2;
  const gridcast::internal::Scene scene = gridcast::internal::loadScene(argv[1]);
  const auto names = gridcast::internal::NamePattern::inFolder(argv[2]);
  gridcast::internal::Renderer renderer(scene.world, scene.lens, gridcast::internal::bestSimd());
  gridcast::internal::Image image;
  for (int frame = 0; frame < scene.path.value().size(); ++frame) {
    renderer.aim(scene.shot(frame));
    gridcast::internal::paintImage(renderer, gridcast::internal::Threads(1), image);
    gridcast::internal::writeImage(names.nameOf(frame), image);
  }
  return 0;
}
