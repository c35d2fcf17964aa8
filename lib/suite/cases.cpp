#include "suite/cases.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace gridcast {
namespace {

Document resolved(Document document, const std::optional<std::string>& variant,
                  const Overrides& overrides) {
  if (variant) document.applyVariant(*variant);
  overrides.applyTo(document);
  return document;
}

/// One entry, which is empty, for a scene without variants.
std::vector<std::optional<std::string>> variantsOf(const Document& document) {
  const std::vector<std::string> names = readTestSettings(document.root()["test"]).variants;
  if (names.empty()) return {std::nullopt};
  return {names.begin(), names.end()};
}

Shot shotOf(const Document& document, const Scene& scene, std::optional<int> frame) {
  return blame(document.root()["test"]["frames"].location(), [&] { return scene.shot(frame); });
}

void refuseTwins(const std::vector<Case>& cases) {
  std::map<std::string, const Case*> byName;
  for (const Case& testCase : cases) {
    const Case* first = byName.try_emplace(lowerCase(testCase.name), &testCase).first->second;
    if (first == &testCase) continue;
    throw Error(
        {testCase.scene.string()},
        fmt::format("its case {} and the case {} of {} would share one golden{}; rename one",
                    inQuotes(testCase.name), inQuotes(first->name), first->scene.string(),
                    first->name == testCase.name ? "" : " on systems that ignore letter case"));
  }
}

}  // namespace

std::vector<Case> casesOf(const fs::path& scene, const std::string& stem,
                          const Overrides& overrides) {
  std::vector<Case> cases;
  try {
    const Document document = Document::loadScene(scene);
    for (const auto& variant : variantsOf(document)) {
      const std::string name = variant ? fmt::format("{}.{}", stem, *variant) : stem;
      std::vector<int> frames;
      bool broken = false;
      try {
        frames = readTestSettings(resolved(document, variant, overrides).root()["test"]).frames;
      } catch (const Error&) {
        broken = true;
      }
      if (frames.empty()) cases.push_back({name, stem, scene, variant, std::nullopt, broken});
      for (const int frame : frames)
        cases.push_back({fmt::format("{}.{:05}", name, frame), stem, scene, variant, frame});
    }
  } catch (const Error&) {
    // Running the case meets the same error, and reports it as that case's alone.
    return {{.name = stem, .stem = stem, .scene = scene, .broken = true}};
  }
  return cases;
}

std::vector<Case> findCases(const fs::path& scenes, const Overrides& overrides) {
  std::vector<Case> cases;
  if (std::error_code error; fs::is_regular_file(scenes, error)) {
    // scenes/a/b.json keeps the name that it has in the whole suite, and so its golden.
    fs::path name = scenes.lexically_normal().lexically_relative("scenes");
    if (name.empty() || *name.begin() == "..") name = scenes.filename();
    cases = casesOf(scenes, name.replace_extension().string(), overrides);
  } else {
    for (const fs::path& file : filesUnder(scenes, FolderLinks::Follow, "_")) {
      // macOS leaves "._" files beside real ones on foreign disks.
      if (extensionOf(file) != ".json" || file.filename().string().starts_with("._")) continue;
      for (Case& testCase :
           casesOf(scenes / file, fs::path(file).replace_extension().string(), overrides)) {
        cases.push_back(std::move(testCase));
      }
    }
  }
  std::stable_sort(cases.begin(), cases.end(),
                   [](const Case& a, const Case& b) { return a.name < b.name; });
  refuseTwins(cases);
  return cases;
}

LoadedCase loadCase(const Case& testCase, const Overrides& overrides, ImageCache& cache) {
  Document file = Document::loadScene(testCase.scene);
  const auto variants = variantsOf(file);
  if (std::find(variants.begin(), variants.end(), testCase.variant) == variants.end()) {
    throw Error({testCase.scene.string()}, "the file changed while the tests ran");
  }
  Document document = resolved(std::move(file), testCase.variant, overrides);
  Scene scene = readScene(document, overrides, cache);
  Shot shot = shotOf(document, scene, testCase.frame);
  return {std::move(document), std::move(scene), std::move(shot)};
}

void checkScene(const fs::path& file, const Overrides& overrides, ImageCache& cache) {
  const Document original = Document::loadScene(file);
  const bool isBase = file.filename().string().starts_with('_');
  for (const auto& variant : variantsOf(original)) {
    const Document document = resolved(original, variant, overrides);
    const Scene scene =
        readScene(document, overrides, cache, isBase ? CameraNeed::Optional : CameraNeed::Required);
    if (isBase && !scene.path) continue;
    for (const int frame : readTestSettings(document.root()["test"]).frames)
      shotOf(document, scene, frame);
  }
}

}  // namespace gridcast
