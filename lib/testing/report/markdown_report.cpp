#include <fmt/format.h>

#include <algorithm>

#include "testing/report/reports.hpp"
#include "testing/results/accept_commands.hpp"

namespace gridcast::internal {
namespace {

// A comment on GitHub may have 65,536 characters.
constexpr std::size_t kMostGroups = 30;
constexpr std::size_t kMostSummaryBytes = 40'000;

/// In an indented block, which no text can end. The line is printable already.
std::string commandBlock(const std::string& command) {
  constexpr std::size_t kLongestCommand = 500;
  return command.empty() || command.size() > kLongestCommand ? ""
                                                             : fmt::format("    {}\n", command);
}

std::string groupTable(const RunResult& result, const AcceptCommands& commands) {
  std::string block;
  const std::vector<Group> groups = groupsOf(result);
  if (groups.empty()) return "";
  std::string text = fmt::format("| Group | Cases | {} | Example |\n|---|---|---|---|\n",
                                 result.kind == RunKind::Revisions ? "What differs" : "Cause");
  for (std::size_t i = 0; i < std::min(groups.size(), kMostGroups); ++i) {
    const auto& [id, title, cases] = groups[i];
    constexpr std::size_t kLongestTitle = 300;
    text += fmt::format("| `{}` | {} | {} | {} |\n", id, cases.size(),
                        markupText(cutShort(title, kLongestTitle)),
                        markupText(cases.front()->name.text()));
    block += commandBlock(commands.forGroup(groups[i]));
  }
  if (groups.size() > kMostGroups)
    text += fmt::format("\nThe report has {} more.\n", groups.size() - kMostGroups);
  if (block.empty()) return text + '\n';
  return fmt::format(
      "{}\nEach of these commands accepts one group. If you download the results, unpack them "
      "under "
      "their own name or name their folder after `accept`.\n\n{}\n",
      text, block);
}

std::string orphanNote(const RunResult& result, const AcceptCommands& commands) {
  if (result.orphans.empty() || result.pruned) return "";
  const std::string example = markupText(textOf(result.orphans.front()));
  const std::string text =
      result.orphansFail()
          ? fmt::format(
                "The run did not produce {}, such as {}. See first whether the renderer failed.",
                counted(std::ssize(result.orphans), "picture"), example)
          : fmt::format("No case has {}, such as {}.",
                        counted(std::ssize(result.orphans), "golden"), example);
  const std::string block = commandBlock(commands.forRemovals(result));
  return text + (block.empty() ? "\n\n" : " If that was meant:\n\n" + block + '\n');
}

std::string movesTable(const RunResult& result) {
  constexpr std::size_t kMostOfEach = 20;
  constexpr std::size_t kLongestName = 100;
  const auto shown = [](const fs::path& name) {
    return markupText(cutShort(textOf(name), kLongestName));
  };
  std::string rows;
  for (std::size_t i = 0; i < std::min(result.orphans.size(), kMostOfEach); ++i)
    rows += fmt::format("| {} | removed |\n", shown(result.orphans[i]));
  for (std::size_t i = 0; i < std::min(result.renamed.size(), kMostOfEach); ++i)
    rows += fmt::format("| {} | renamed to {} |\n", shown(result.renamed[i].from),
                        shown(result.renamed[i].to));
  if (rows.empty()) return "";
  const bool hasMore = std::max(result.orphans.size(), result.renamed.size()) > kMostOfEach;
  return fmt::format("| Picture | Change |\n|---|---|\n{}\n{}", rows,
                     hasMore ? "The report has more.\n\n" : "");
}

std::string caseTable(const RunResult& result, std::size_t mostBytes) {
  std::string rows;
  int left = 0;
  for (const CaseResult& testCase : result.cases) {
    if (!isFailure(testCase.status)) continue;
    std::string row =
        fmt::format("| {} | {} | ", markupText(testCase.name.text()), testCase.statusInWords());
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

std::string markdownSummary(const RunResult& result, const fs::path& folder) {
  const AcceptCommands commands(result.golden, folder);
  std::string text =
      fmt::format("{}{}\n\n{}", kSummaryStart,
                  result.kind == RunKind::Revisions ? markupText(result.tally()) : result.tally(),
                  groupTable(result, commands));
  if (const std::string cause = result.commonCause(); !cause.empty())
    text += fmt::format("Note: {}.\n\n", markupText(cause));
  text += result.kind == RunKind::Revisions ? movesTable(result) : orphanNote(result, commands);
  return text + caseTable(result, kMostSummaryBytes - std::min(kMostSummaryBytes, text.size()));
}

}  // namespace gridcast::internal
