#include "testing/suite/suite_inputs.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "imaging/codec/digest.hpp"
#include "imaging/codec/media_names.hpp"

namespace gridcast::internal {
namespace {

/// git may give a text file other line endings in another checkout.
std::string digestOfSource(const fs::path& file) {
  if (isMediaName(file) || !isPlainFile(file)) return digestOfFile(file);
  return digestOf(replaceAll(readFile(file, limits::kImageBytes).view(), "\r\n", "\n"));
}

}  // namespace

std::vector<fs::path> inputsOfSuites(const Layout& layout, std::span<const fs::path> listedSuites,
                                     const Overrides& overrides) {
  std::set<fs::path> scenes;
  const auto addScenes = [&](const fs::path& folder, FolderLinks links) {
    if (!isFolder(folder)) return;
    for (const fs::path& file : filesUnder(folder, links)) {
      if (extensionOf(file) == ".json") scenes.insert(spelledOut(folder) / file);
    }
  };
  // A lone scene may lie in a home folder, which is far too large to search.
  const bool standsAlone = layout.isOneScene && !layout.part.has_parent_path() &&
                           resolved(layout.suite).filename() != kDefaultScenes &&
                           isWithin(layout.suite, fs::current_path());
  if (!standsAlone) addScenes(layout.suite, FolderLinks::Follow);
  for (const fs::path& suite : listedSuites) {
    if (!isSameFile(suite, layout.suite)) addScenes(suite, FolderLinks::Follow);
  }
  addScenes(layout.goldens, FolderLinks::Skip);
  if (layout.isOneScene) scenes.insert(spelledOut(layout.scenes));

  std::vector<fs::path> inputs;
  for (const fs::path& scene : scenes) {
    for (fs::path& file : filesNamedBy(scene, overrides)) inputs.push_back(std::move(file));
  }
  return inputs;
}

std::string digestOfScenes(std::span<const Case> cases, const Overrides& overrides) {
  std::set<fs::path> scenes;
  std::map<fs::path, std::string> digests;
  std::string text;
  for (const Case& testCase : cases) {
    if (!scenes.insert(testCase.scene).second) continue;
    for (const fs::path& file : filesNamedBy(testCase.scene, overrides)) {
      const auto [entry, isNew] = digests.try_emplace(file);
      if (isNew) text += entry->second = digestOfSource(file);
    }
  }
  return digestOf(text);
}

std::string digestOfGoldens(std::span<const Case> cases, const fs::path& goldens,
                            const Backend& backend, const Threads& threads) {
  std::vector<std::string> digests(cases.size());
  threads.forEach(static_cast<int>(cases.size()), [&](int index, int /*worker*/) {
    const GoldenPlace place{.name = cases[index].name, .backend = backend};
    digests[index] = digestOfFile(goldens / place.shared()) +
                     (backend ? digestOfFile(goldens / place.target()) : "");
  });
  Digest all;
  for (const std::string& digest : digests) all.addBytes(digest);
  return all.text();
}

}  // namespace gridcast::internal
