// From JSON through to a tiny render, on both painters, which must agree.

#include <algorithm>
#include <cstdlib>

#include "engine/render/probe.hpp"
#include "engine/render/renderer.hpp"
#include "scenes/reader/scene_reader.hpp"
#include "scenes/reader/test_settings.hpp"
#include "target.hpp"

namespace gridcast::internal::testing {

namespace {

/// Large drawn textures are valid, but would take all the fuzzer's time.
void refuseLargeTextures(const Node& node) {
  constexpr int kLargest = 128;
  if (node.isList()) {
    for (const Node& item : node.items("")) refuseLargeTextures(item);
  } else if (node.isObject()) {
    if (node["size"].isNumber()) static_cast<void>(node["size"].integer(0, kLargest));
    if (node["size"].isList()) static_cast<void>(node["size"].size(kLargest));
    for (const std::string& key : node.keys()) refuseLargeTextures(node[key]);
  }
}

}  // namespace

void parse(std::string_view input) {
  if (input.find('/') != std::string_view::npos)
    return;  // Keeps file names within the working folder.
  Document document = Document::parseScene(input, {"scene"});
  const std::vector<std::string> variants = readTestSettings(document.root()["test"]).variants;
  if (!variants.empty()) document = document.withVariant(variants.front());
  refuseLargeTextures(document.root());
  ImageCache cache(bestSimd());
  const Scene scene = readScene(document, {}, cache);

  Lens lens = scene.lens;
  lens.resolution = {std::min(lens.resolution.width, 21), std::min(lens.resolution.height, 13)};
  lens.supersample = std::min(lens.supersample, 2);
  if (lens.rays) lens.rays = std::min(*lens.rays, lens.resolution.width);
  const Shot shot = scene.path ? scene.path->shotOf(scene.path->size() / 2) : scene.shot();
  Renderer renderer(scene.world, lens, bestSimd());
  if (renderer.render(shot).bytes() !=
      Renderer(scene.world, lens, Simd::Reference).render(shot).bytes())
    std::abort();
  Surfaces surfaces(renderer.size());
  renderer.render(shot, surfaces.planes());
  probe(scene.world, lens, shot);
}

}  // namespace gridcast::internal::testing
