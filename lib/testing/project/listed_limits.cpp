#include "testing/project/listed_limits.hpp"

#include <algorithm>

#include "testing/project/filter.hpp"
#include "testing/project/project.hpp"
#include "testing/project/suite_list.hpp"

namespace gridcast::internal {

ListedLimits::ListedLimits(const fs::path& goldens) {
  std::vector<fs::path> folders = upwardsInRepository(resolved(goldens));
  std::reverse(folders.begin(), folders.end());
  for (const fs::path& folder : folders) {
    for (auto& [glob, limits] : readSuiteList(folder).limits)
      rules_.push_back({*wayDown(folder, folders.back()), std::move(glob), std::move(limits)});
  }
}

CompareLimits ListedLimits::of(const CaseName& name) const {
  CompareLimits found;
  for (const auto& [way, glob, limits] : rules_) {
    if (matchesFilter(glob, way.empty() ? name : CaseName::ofPath(way / name.file())))
      found = limits.over(found);
  }
  return found;
}

}  // namespace gridcast::internal
