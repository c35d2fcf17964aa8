#include "testing/project/project.hpp"

#include <algorithm>

namespace gridcast::internal {

std::string rerunNameFor(const fs::path& results) {
  const std::string name = textOf(resolved(results).filename());
  return name.starts_with(kRerunResults) ? name + "-again" : std::string(kRerunResults);
}

std::vector<fs::path> upwardsInRepository(const fs::path& folder) {
  std::vector<fs::path> folders = upwardsFrom(folder);
  const auto top = std::find_if(folders.begin(), folders.end(),
                                [](const fs::path& above) { return isOccupied(above / ".git"); });
  if (top != folders.end()) folders.erase(top + 1, folders.end());
  return folders;
}

fs::path findProject() {
  fs::path way;
  for (const fs::path& folder : upwardsInRepository(fs::current_path())) {
    if (isFolder(folder / kDefaultScenes) || isFolder(folder / kDefaultGoldens)) return way;
    way /= "..";
  }
  return {};
}

fs::path recordedName(const fs::path& goldens) {
  const fs::path name = goldens.has_filename() ? goldens : goldens.parent_path();
  if (name == goldensNamed(kDefaultGoldens)) return kDefaultGoldens;
  return name == kDefaultGoldens ? "." / name : name;
}

fs::path goldensNamed(const fs::path& recorded) {
  return recorded == kDefaultGoldens ? findProject() / recorded : recorded;
}

}  // namespace gridcast::internal
