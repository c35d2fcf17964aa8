#include "suite/scene_index.hpp"

#include "judge/specimen.hpp"
#include "render/renderer.hpp"
#include "suite/scene_loads.hpp"

namespace gridcast::internal {
namespace {

/// A sprite sheet, say, may also have a .json beside its .png.
bool couldBeScene(const fs::path& file) {
  try {
    return static_cast<bool>(Document::loadScene(file).root()["map"]) ||
           casesOf(file, "", {}).front().variant;
  } catch (const Error&) {
    constexpr std::size_t kSniffed = 1 << 16;
    const std::string start = readStart(file, kSniffed);
    return start.find("\"map\"") != std::string::npos ||
           start.find("\"extends\"") != std::string::npos;
  }
}

}  // namespace

const Case* SceneIndex::find(const std::string& caseName) {
  // What follows a dot may be the name of a variant or a frame.
  for (fs::path stem = caseName;; stem.replace_extension()) {
    for (const char* extension : {".json", ".JSON"}) {
      const fs::path scene = folder_ / (stem.string() + extension);
      if (!identityOf(scene)) continue;
      const Cases& cases = casesIn(scene, stem);
      if (const auto found = cases.find(caseName); found != cases.end()) return &found->second;
      if (!cases.empty() && cases.begin()->second.broken) return &cases.begin()->second;
    }
    if (!stem.has_extension()) return nullptr;
  }
}

const SceneIndex::Cases& SceneIndex::casesIn(const fs::path& scene, const std::string& stem) {
  const auto [entry, isNew] = read_.try_emplace(scene);
  if (isNew && couldBeScene(scene)) {
    for (const Case& testCase : casesOf(scene, stem, {})) entry->second[testCase.name] = testCase;
  }
  return entry->second;
}

bool drawsExactly(const Case& testCase, const fs::path& picture, Simd simd) {
  try {
    ImageCache cache(simd);
    const Overrides none;
    const SceneLoad load = planLoads({&testCase, 1}, none, cache).front();
    const Scene& scene = load.get().source->scene();
    const Image image = Renderer(scene.world, scene.lens, simd).render(scene.shot(testCase.frame));
    return compare(readSpecimen(picture, simd).picture.image, image, {}, simd).verdict ==
           Verdict::Same;
  } catch (const Error&) {
    return false;
  }
}

}  // namespace gridcast::internal
