#include "suite/rivals.hpp"

#include <utility>

namespace gridcast::internal {

void Rivals::findFolders() {
  if (options_.suite) return;  // The user has said whose goldens they are.
  const fs::path suite = resolved(layout_.suite);
  if (isAtHome()) {
    neighbours_.emplace_back(suite.parent_path());
    return;
  }
  if (layout_.home) home_.emplace(*layout_.home);
  for (fs::path folder = suite; !isWithin(folder, options_.golden);) {
    const fs::path below = std::exchange(folder, folder.parent_path());
    const fs::path shown = fs::proximate(folder);
    neighbours_.emplace_back(shown);
    std::error_code error;
    for (fs::directory_iterator entry(folder, error), end; !error && entry != end;
         entry.increment(error)) {
      if (entry->path() != below && isFolder(entry->path()))
        neighbours_.emplace_back(shown / entry->path().filename());
    }
  }
}

std::optional<Rivals::Claim> Rivals::claimTo(const std::string& caseName, const fs::path& own) {
  // At home, only a subfolder that the suite lacks can be another's, as golden/gpu is for gpu/.
  const fs::path subfolder = fs::path(caseName).parent_path();
  if (isAtHome() && (subfolder.empty() || isFolder(layout_.suite / subfolder))) return std::nullopt;
  if (!std::exchange(hasLooked_, true)) findFolders();
  const auto rivalIn = [&](SceneIndex& index) {
    const Case* rival = index.find(caseName);
    return rival != nullptr && isSameFile(rival->scene, own) ? nullptr : rival;
  };
  if (const Case* rival = home_ ? rivalIn(*home_) : nullptr) return Claim{rival->scene, true};
  std::optional<Claim> claim;
  for (SceneIndex& neighbour : neighbours_) {
    const Case* rival = rivalIn(neighbour);
    if (rival == nullptr) continue;
    claim = {rival->scene.lexically_normal(),
             drawsExactly(*rival, options_.goldenOf(caseName), options_.simd)};
    if (claim->isCertain) break;
  }
  return claim;
}

}  // namespace gridcast::internal
