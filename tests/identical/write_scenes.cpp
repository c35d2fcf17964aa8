// Writes seeded random scenes that mix every feature: write_scenes FOLDER COUNT

#include <fmt/core.h>

#include "core/text.hpp"
#include "random_scene.hpp"
#include "system/output_file.hpp"

int main(int argc, char** argv) {
  using gridcast::testing::Features;
  if (argc != 3) return 2;
  for (int seed = 0; seed < gridcast::parseNumber<int>(argv[2]).value_or(0); ++seed) {
    gridcast::writeFile(fmt::format("{}/{}.json", argv[1], seed),
                        gridcast::testing::randomScene(seed, Features::Everything));
  }
  return 0;
}
