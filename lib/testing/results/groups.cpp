#include "testing/results/groups.hpp"

#include <algorithm>

#include "imaging/codec/digest.hpp"

namespace gridcast::internal {

Group groupOf(const CaseResult& result) {
  std::string title;
  std::string identity;  // The title leaves out the ends of long values.
  const auto add = [&](const std::string& text) { title += (title.empty() ? "" : "; ") + text; };
  if (result.acceptance->found == Status::Missing) {
    add(result.kind == RunKind::Revisions ? "added" : "there is no golden yet");
  } else if (result.acceptance->found == Status::Error) {
    add("the golden cannot be read");
  } else if (result.explanation->hasRecipe) {
    for (const Cause& cause : result.explanation->causes) {
      add(cause.text());
      identity += cause.from + ' ' + cause.to;
      for (const Cell cell : cause.cells) identity += toString(cell);
    }
    // One cause, such as "the renderer changed", may cover harmless noise and a blank frame.
    for (const Finding& finding : result.explanation->findings) {
      if (accountsForAllPixels(finding.kind)) add(finding.topic);
    }
  } else {
    for (const Finding& finding : result.explanation->findings) add(finding.topic);
    if (title.empty()) add("pixels changed for an unknown reason");
  }
  constexpr std::size_t kIdDigits = 10;
  return {digestOf(title + '\0' + identity).substr(0, kIdDigits), title};
}

std::vector<Group> groupsOf(const RunResult& result) {
  std::vector<Group> groups;
  std::map<std::string, std::size_t> byId;
  for (const CaseResult& testCase : result.cases) {
    if (!testCase.isOpen()) continue;
    Group group = groupOf(testCase);
    const auto [entry, isNew] = byId.try_emplace(group.id, groups.size());
    if (isNew) groups.push_back(std::move(group));
    groups[entry->second].cases.push_back(&testCase);
  }
  std::stable_sort(groups.begin(), groups.end(),
                   [](const Group& a, const Group& b) { return a.cases.size() > b.cases.size(); });
  return groups;
}

}  // namespace gridcast::internal
