// render_from SCENE WIDTH HEIGHT FRAMES: turns on the spot through the public library.

#include <gridcast/gridcast.hpp>
#include <string>

int main(int argc, char** argv) {
  if (argc != 5) return 2;
  const auto scene = gridcast::Scene::load(
      argv[1], {{"resolution", std::string("[") + argv[2] + "," + argv[3] + "]"}});
  const int frames = std::stoi(argv[4]);
  for (int n = 0; n < frames; ++n) static_cast<void>(scene.renderFrom({4.3, 16.4, 0.37 * n}));
}
