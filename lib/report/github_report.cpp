#include <fmt/format.h>

#include "report/reports.hpp"

namespace gridcast::internal {
namespace {

std::string commandText(std::string_view text) { return replaceAll(printable(text), "%", "%25"); }

std::string commandProperty(std::string_view text) {
  return replaceAll(replaceAll(commandText(text), ":", "%3A"), ",", "%2C");
}

}  // namespace

std::string githubAnnotations(const RunResult& result, const fs::path& workspace) {
  std::string text;
  for (const CaseResult& testCase : result.cases) {
    if (!isFailure(testCase.status)) continue;
    text += fmt::format(
        "::error file={},title={}::",
        commandProperty(
            resolved(testCase.source).lexically_proximate(resolved(workspace)).string()),
        commandProperty(testCase.name));
    for (const std::string& line : testCase.details()) text += commandText(line) + "%0A";
    text += fmt::format("reproduce: {}\n", commandText(testCase.reproduce));
  }
  for (const fs::path& orphan : result.orphans) {
    if (!result.pruned)
      text += fmt::format("::warning title=Orphan golden::{}\n", commandText(orphan.string()));
  }
  return text;
}

std::string githubSummary(const RunResult& result) {
  constexpr int kMostRows = 100;  // A summary may not exceed 1 MiB.
  std::string text = fmt::format("### gridcast: {}\n\n", result.tally());
  if (const std::string cause = result.commonCause(); !cause.empty())
    text += fmt::format("Note: {}.\n\n", cause);
  int rows = 0;
  for (const CaseResult& testCase : result.cases) {
    if (!isFailure(testCase.status) || ++rows > kMostRows) continue;
    if (rows == 1) text += "| Case | Status | What changed |\n|---|---|---|\n";
    text += fmt::format("| {} | {} | ", markupText(testCase.name), nameOf(testCase.status));
    for (const std::string& line : testCase.details()) text += markupText(line) + "<br>";
    text += " |\n";
  }
  if (rows > kMostRows) text += fmt::format("\nThe report has {} more.\n", rows - kMostRows);
  return text + '\n';
}

}  // namespace gridcast::internal
