#include "testing/suite/scene_loads.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace gridcast::internal {
namespace {

struct SceneFile {
  Document document;
  std::vector<std::optional<std::string>> variants;  ///< Sorted.
};

SceneFile readSceneFile(const fs::path& file) {
  if (isBrokenLink(file)) {
    throw Error({file},
                fmt::format("this link to {} is broken, so the scenes behind it cannot be run",
                            textOf(targetOfLink(file))));
  }
  Document document = Document::loadScene(file);
  auto variants = variantsOf(document);
  return {std::move(document), std::move(variants)};
}

LoadedScene loadVariant(const SceneFile& file, const Case& testCase, const Overrides& overrides,
                        ImageCache& cache) {
  if (!std::binary_search(file.variants.begin(), file.variants.end(), testCase.variant))
    throw Error({testCase.scene}, "the file changed while the tests ran");
  auto source = std::make_unique<const SourcedScene>(
      documentOf(file.document, testCase.variant, overrides), overrides, cache);
  const TestSettings test = readTestSettings(source->document().root()["test"]);
  return {std::move(source), test.limits,
          !testCase.variant && file.document.files().size() == 1 && overrides.settings.empty()};
}

}  // namespace

std::vector<SceneLoad> planLoads(std::span<const Case> cases, const Overrides& overrides,
                                 ImageCache& cache) {
  std::map<fs::path, std::shared_future<SceneFile>> files;
  std::map<std::pair<fs::path, std::optional<std::string>>, SceneLoad> variants;
  std::vector<SceneLoad> loads;
  for (const Case& testCase : cases) {
    std::shared_future<SceneFile>& file = files[testCase.scene];
    if (!file.valid()) file = std::async(std::launch::deferred, readSceneFile, testCase.scene);
    SceneLoad& load = variants[{testCase.scene, testCase.variant}];
    if (!load.valid()) {
      load = std::async(std::launch::deferred, [file, testCase, &overrides, &cache] {
        return loadVariant(file.get(), testCase, overrides, cache);
      });
    }
    loads.push_back(load);
  }
  return loads;
}

}  // namespace gridcast::internal
