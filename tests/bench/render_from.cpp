// render_from SCENE WIDTH HEIGHT FRAMES: turns on the spot through the public library, and prints
// the seconds that took.

#include <chrono>
#include <gridcast/gridcast.hpp>
#include <iostream>
#include <string>

int main(int argc, char** argv) {
  if (argc != 5) return 2;
  const auto scene = gridcast::Scene::load(
      argv[1], {{"resolution", std::string("[") + argv[2] + "," + argv[3] + "]"}});
  const int frames = std::stoi(argv[4]);
  const auto start = std::chrono::steady_clock::now();
  for (int n = 0; n < frames; ++n) static_cast<void>(scene.renderFrom({4.3, 16.4, 0.37 * n}));
  std::cout << std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count()
            << '\n';
}
