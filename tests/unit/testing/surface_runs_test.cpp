#include "testing/explain/surface_runs.hpp"

#include <gtest/gtest.h>

#include "scenes/reader/scene_reader.hpp"
#include "support/random_scene.hpp"

namespace gridcast::internal::testing {
namespace {

TEST(SurfaceRuns, SayOfEveryPixelWhatThePlanesSay) {
  ImageCache cache(bestSimd());
  for (int seed = 0; seed < 40; ++seed) {
    const std::string text = randomScene(seed, Features::Everything, Additions::SolidsAndLight);
    const Scene scene = readScene(Document::parseScene(text, {"scene"}), {}, cache);
    Renderer renderer(scene.world, scene.lens, bestSimd());
    Surfaces planes(renderer.size());
    renderer.render(scene.shot(), planes.planes());
    const SurfaceRuns runs(renderer);
    for (int y = 0; y < renderer.size().height; ++y) {
      for (int x = 0; x < renderer.size().width; ++x) {
        const Surface expected{planes.ids.at(x, y), planes.kinds.at(x, y), planes.faces.at(x, y)};
        ASSERT_TRUE(runs.at(x, y) == expected) << seed << ": " << x << ", " << y;
      }
    }
  }
}

}  // namespace
}  // namespace gridcast::internal::testing
