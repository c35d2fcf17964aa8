#include "testing/review/golden_links.hpp"

namespace gridcast::internal {

GoldenLinks::GoldenLinks(const fs::path& goldens, const RunResult& result)
    : goldens_(resolved(goldens)) {
  std::vector<fs::path> names;
  if (!result.removals.empty()) names = filesUnder(goldens, FolderLinks::Skip);
  for (const CaseResult& testCase : result.cases) {
    names.push_back(testCase.golden.target());
    owners_[goldens_ / testCase.golden.target()] = &testCase;
  }
  for (const fs::path& name : names) {
    const fs::path file = resolved(goldens_ / name);
    if (file != goldens_ / name && result.removalOf(name) == nullptr) links_[file] = goldens / name;
  }
}

const fs::path* GoldenLinks::linkTo(const fs::path& name) const {
  const auto link = links_.find(goldens_ / name);
  return link == links_.end() ? nullptr : &link->second;
}

const CaseResult* GoldenLinks::targetOf(const CaseResult& testCase) const {
  const fs::path file = goldens_ / testCase.golden.target();
  const auto owner = isLink(file) ? owners_.find(resolved(file)) : owners_.end();
  return owner == owners_.end() ? nullptr : owner->second;
}

}  // namespace gridcast::internal
