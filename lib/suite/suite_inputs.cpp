#include "suite/suite_inputs.hpp"

#include "suite/cases.hpp"

namespace gridcast::internal {

bool SuiteInputs::contains(const fs::path& output) const {
  if (!isStandardOutput(output) && !isOccupied(resolved(output))) return false;
  std::call_once(gathered_, [this] {
    for (const fs::path& scene : listScenes()) inputs_.add(filesNamedBy(scene, options_.overrides));
    for (const std::string& word : options_.program) {
      if (!isStandardStream(word)) inputs_.add(std::array{fs::path(word)});
    }
  });
  return inputs_.contains(output);
}

std::set<fs::path> SuiteInputs::listScenes() const {
  std::set<fs::path> scenes;
  std::vector folders{options_.golden};
  if (layout_.home) folders.push_back(*layout_.home);
  // A lone scene may lie in a home folder, which is no suite and far too large to search.
  const bool standsAlone = layout_.isOneScene && !layout_.part.has_parent_path() &&
                           !options_.suite && resolved(layout_.suite).filename() != "scenes";
  if (!standsAlone) folders.push_back(layout_.suite);
  for (const fs::path& folder : folders) {
    if (!isFolder(folder)) continue;
    const auto links = folder == options_.golden && folder != layout_.suite ? FolderLinks::Skip
                                                                            : FolderLinks::Follow;
    for (const fs::path& file : filesUnder(folder, links)) {
      if (extensionOf(file) == ".json") scenes.insert(folder / file);
    }
  }
  if (layout_.isOneScene) scenes.insert(layout_.scenes);
  return scenes;
}

}  // namespace gridcast::internal
