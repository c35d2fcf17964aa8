#include "testing/suite/cases.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "imaging/codec/media_names.hpp"
#include "testing/project/suite_list.hpp"
#include "testing/results/results_json.hpp"

namespace gridcast::internal {

bool isBaseName(const fs::path& name) { return textOf(name).starts_with('_'); }

bool isSceneFile(const fs::path& file) {
  const bool isOfResults =
      file.filename() == kResultsName || file.filename() == kOrphanPicturesName;
  return extensionOf(file) == ".json" && !isSuiteList(file) &&
         !(isOfResults && hasMark(file, {Purpose::ResultsJson}));
}

std::string messageOnTwins(const Case& one, const Case& other) {
  const bool differInCase = one.name != other.name && one.name.folded() == other.name.folded();
  return messageAt(
      {textOf(one.scene)},
      fmt::format("its case {} and the case {} of {} would share one golden{}; rename one",
                  inQuotes(one.name.text()), inQuotes(other.name.text()), textOf(other.scene),
                  differInCase ? " on systems that ignore letter case" : ""));
}

void sortCases(std::vector<Case>& cases) {
  std::stable_sort(cases.begin(), cases.end(),
                   [](const Case& a, const Case& b) { return a.name < b.name; });
  std::map<CaseName, const Case*> byName;
  for (const Case& testCase : cases) {
    const Case* first = byName.try_emplace(testCase.name.folded(), &testCase).first->second;
    if (first != &testCase) throw Error(messageOnTwins(testCase, *first));
  }
}

std::vector<std::optional<std::string>> variantsOf(const Document& file) {
  const std::vector<std::string> names = readTestSettings(file.root()["test"]).variants;
  if (names.empty()) return {std::nullopt};
  return {names.begin(), names.end()};
}

Document documentOf(const Document& file, const std::optional<std::string>& variant,
                    const Overrides& overrides) {
  Document document = variant ? file.withVariant(*variant) : file;
  overrides.applyTo(document);
  return document;
}

Shot shotOf(const Document& document, const Scene& scene, std::optional<int> frame) {
  return blame(document.root()["test"]["frames"].location(), [&] { return scene.shot(frame); });
}

std::vector<Case> casesOf(const fs::path& scene, const CaseName& stem, const Overrides& overrides) {
  std::vector<Case> cases;
  try {
    const Document document = Document::loadScene(scene);
    for (const auto& variant : variantsOf(document)) {
      const CaseName name = variant ? stem.with(*variant) : stem;
      std::vector<int> frames;
      bool broken = false;
      try {
        frames = readTestSettings(documentOf(document, variant, overrides).root()["test"]).frames;
      } catch (const Error&) {
        broken = true;
      }
      if (frames.empty()) cases.push_back({name, scene, variant, std::nullopt, broken});
      for (const int frame : frames)
        cases.push_back({name.with(fmt::format("{:05}", frame)), scene, variant, frame});
    }
  } catch (const Error&) {
    // Running the case meets the same error, and reports it as that case's alone.
    return {{.name = stem, .scene = scene, .broken = true}};
  }
  return cases;
}

bool mayHide(const Case& broken, const CaseName& name) {
  return name.beginsWith(broken.name) || (name.liesIn(broken.name) && isBrokenLink(broken.scene));
}

std::vector<fs::path> filesNamedBy(const fs::path& scene, const Overrides& overrides) {
  std::vector<fs::path> files{scene};
  const auto add = [&](const Document& document) {
    for (fs::path& file : document.namedFiles()) files.push_back(std::move(file));
  };
  try {
    const Document document = Document::loadScene(scene);
    add(document);
    for (const auto& variant : variantsOf(document)) add(documentOf(document, variant, overrides));
  } catch (const Error&) {
    // Any string in a broken file may be the name of a texture.
    constexpr std::size_t kLongestDraft = 1 << 20;
    const std::string text = readStart(scene, kLongestDraft);
    for (const std::string_view word : split(text, '"'))
      files.push_back(scene.parent_path() / pathOf(word));
  }
  return files;
}

std::vector<Case> findCases(const fs::path& scenes, const fs::path& part,
                            const Overrides& overrides) {
  std::vector<Case> cases;
  if (isPlainFile(scenes)) {
    cases = casesOf(scenes, CaseName::ofFile(part), overrides);
  } else {
    for (const fs::path& file : filesUnder(scenes, FolderLinks::Follow, "_")) {
      if (isSceneFile(scenes / file)) {
        for (Case& testCase : casesOf(scenes / file, CaseName::ofFile(part / file), overrides))
          cases.push_back(std::move(testCase));
      } else if (isBrokenLink(scenes / file) && !isMediaName(file)) {
        // It may have led to a folder of scenes.
        cases.push_back(
            {.name = CaseName::ofPath(part / file), .scene = scenes / file, .broken = true});
      }
    }
  }
  return cases;
}

Warnings checkScene(const fs::path& file, const Overrides& overrides, ImageCache& cache) {
  const Document original = Document::loadScene(file);
  const bool isBase = isBaseName(file.filename());
  const CameraNeed need = isBase ? CameraNeed::Optional : CameraNeed::Required;
  Warnings warnings;
  const auto check = [&](const Document& document) {
    Scene scene = readScene(document, overrides, cache, need);
    warnings.insert(warnings.end(), scene.warnings.begin(), scene.warnings.end());
    return scene;
  };
  const auto variants = variantsOf(original);
  for (const auto& variant : variants) {
    const Document document = documentOf(original, variant, overrides);
    const Scene scene = check(document);
    if (isBase && !scene.path) continue;
    for (const int frame : readTestSettings(document.root()["test"]).frames)
      shotOf(document, scene, frame);
  }
  // `render` takes the scene without any variant.
  if (variants.front()) check(documentOf(original, std::nullopt, overrides));
  return warnings;
}

}  // namespace gridcast::internal
