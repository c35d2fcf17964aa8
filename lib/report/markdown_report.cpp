#include <fmt/format.h>

#include <algorithm>

#include "report/reports.hpp"

namespace gridcast::internal {
namespace {

constexpr std::string_view kHeading = "### gridcast: ";

// A comment on GitHub may have 65,536 characters.
constexpr std::size_t kMostGroups = 30;
constexpr std::size_t kMostBytes = 40'000;

std::string groupTable(const RunResult& result) {
  const std::vector<Group> groups = groupsOf(result);
  if (groups.empty()) return "";
  std::string text = "| Group | Cases | Cause | Example |\n|---|---|---|---|\n";
  for (std::size_t i = 0; i < std::min(groups.size(), kMostGroups); ++i) {
    const auto& [id, title, cases] = groups[i];
    constexpr std::size_t kLongestTitle = 300;
    text +=
        fmt::format("| `{}` | {} | {} | {} |\n", id, cases.size(),
                    markupText(cutShort(title, kLongestTitle)), markupText(cases.front()->name));
  }
  if (groups.size() > kMostGroups)
    text += fmt::format("\nThe report has {} more.\n", groups.size() - kMostGroups);
  return text +
         "\nTo accept a group, download the results and run `gridcast accept RESULTS --group "
         "ID`.\n\n";
}

std::string caseTable(const RunResult& result, std::size_t mostBytes) {
  std::string rows;
  int left = 0;
  for (const CaseResult& testCase : result.cases) {
    if (!isFailure(testCase.status)) continue;
    std::string row =
        fmt::format("| {} | {} | ", markupText(testCase.name), nameOf(testCase.status));
    for (const std::string& line : testCase.details()) row += markupText(line) + "<br>";
    if (left == 0 && rows.size() + row.size() <= mostBytes) {
      rows += row + " |\n";
    } else {
      ++left;
    }
  }
  if (rows.empty() && left == 0) return "";
  return fmt::format(
      "<details><summary>Cases</summary>\n\n| Case | Status | What changed "
      "|\n|---|---|---|\n{}{}\n</details>\n\n",
      rows, left > 0 ? fmt::format("\nThe report has {} more.\n", left) : "");
}

}  // namespace

std::string markdownSummary(const RunResult& result) {
  std::string text = fmt::format("{}{}\n\n{}", kHeading, result.tally(), groupTable(result));
  if (const std::string cause = result.commonCause(); !cause.empty())
    text += fmt::format("Note: {}.\n\n", markupText(cause));
  if (!result.orphans.empty() && !result.pruned) {
    text += fmt::format("No case has {}, such as {}.\n\n",
                        counted(std::ssize(result.orphans), "golden"),
                        markupText(result.orphans.front().string()));
  }
  return text + caseTable(result, kMostBytes - std::min(kMostBytes, text.size()));
}

bool isMarkdownSummary(const fs::path& file) {
  return readStart(file, kHeading.size()) == kHeading;
}

}  // namespace gridcast::internal
