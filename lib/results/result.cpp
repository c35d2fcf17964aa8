#include "results/result.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace gridcast::internal {

std::vector<std::string> CaseResult::details() const {
  std::vector<std::string> lines{message};
  if (explanation) {
    lines.push_back(explanation->changeList());
    lines.insert(lines.end(), explanation->findings.begin(), explanation->findings.end());
  }
  return lines;
}

int RunResult::count(Status status) const {
  return static_cast<int>(std::count_if(
      cases.begin(), cases.end(), [status](const CaseResult& c) { return c.status == status; }));
}

std::string RunResult::tally() const {
  std::string text = fmt::format("{} passed, {} failed", count(Status::Pass), count(Status::Fail));
  if (count(Status::Missing) > 0) text += fmt::format(", {} missing", count(Status::Missing));
  if (count(Status::Error) > 0) text += fmt::format(", {}", counted(count(Status::Error), "error"));
  if (count(Status::Updated) > 0) text += fmt::format(", {} updated", count(Status::Updated));
  if (pruned) text += fmt::format(", {} pruned", orphans.size());
  return text;
}

std::string RunResult::commonCause() const {
  struct Share {
    int failed = 0;
    int passed = 0;
  };
  std::map<std::string, Share> shares;
  for (const CaseResult& result : cases) {
    for (const std::string& trait : result.traits) {
      shares[trait].failed += result.status == Status::Fail ? 1 : 0;
      shares[trait].passed += result.status == Status::Pass ? 1 : 0;
    }
  }
  const int failed = count(Status::Fail);
  const int passed = count(Status::Pass);
  std::string text;
  for (const auto& [trait, share] : shares) {
    if (failed < 2 || share.failed < failed || 4 * share.passed >= passed) continue;
    text += fmt::format("{}all {} failed cases have {}, which {} of the {} that passed have",
                        text.empty() ? "" : "; ", failed, trait, share.passed, passed);
  }
  return text;
}

}  // namespace gridcast::internal
