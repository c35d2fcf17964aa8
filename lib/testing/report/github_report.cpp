#include <fmt/format.h>

#include "testing/report/reports.hpp"

namespace gridcast::internal {
namespace {

std::string commandText(std::string_view text) { return replaceAll(printable(text), "%", "%25"); }

std::string commandProperty(std::string_view text) {
  return replaceAll(replaceAll(commandText(text), ":", "%3A"), ",", "%2C");
}

std::string annotation(std::string_view level, const fs::path& file, std::string_view title,
                       const std::vector<std::string>& lines) {
  std::string text;
  for (const std::string& line : lines) text += (text.empty() ? "" : "%0A") + commandText(line);
  return fmt::format("::{} {}title={}::{}\n", level,
                     file.empty() ? "" : "file=" + commandProperty(textOf(file)) + ',',
                     commandProperty(title), text);
}

std::vector<std::string> linesOf(const CaseResult& testCase) {
  std::vector<std::string> lines = testCase.details();
  if (!testCase.reproduce.empty()) lines.push_back("reproduce: " + testCase.reproduce);
  return lines;
}

std::string orphanAnnotations(const RunResult& result, std::string_view level) {
  constexpr std::size_t kMostNamed = 3;
  if (result.pruned) return "";
  const std::string what(result.wordsOnOrphan());
  if (result.orphans.size() > kMostNamed) {
    return annotation(level, {},
                      fmt::format("{} and {} more", textOf(result.orphans[0]),
                                  withCommas(std::ssize(result.orphans) - 1)),
                      {what});
  }
  std::string text;
  for (const fs::path& orphan : result.orphans)
    text += annotation(level, {}, textOf(orphan), {what});
  return text;
}

}  // namespace

/// GitHub keeps only the first ten of each level, so errors come first, and a group gets one.
std::string githubAnnotations(const RunResult& result, const fs::path& workspace) {
  const auto fileOf = [top = resolved(workspace)](const CaseResult& testCase) {
    return resolved(testCase.source).lexically_proximate(top);
  };
  std::string text;
  for (const CaseResult& testCase : result.cases) {
    if (testCase.status == Status::Error)
      text += annotation("error", fileOf(testCase), testCase.name.text(), linesOf(testCase));
  }
  // What a branch does to its goldens is for review, and no fault.
  const std::string_view level = result.kind == RunKind::Revisions ? "notice" : "error";
  text += orphanAnnotations(result, result.orphansFail() ? level : "warning");
  for (const auto& [id, title, cases] : groupsOf(result)) {
    const CaseResult& first = *cases.front();
    if (first.status == Status::Error) continue;
    std::vector<std::string> lines = linesOf(first);
    if (cases.size() == 1) {
      text += annotation(level, fileOf(first), first.name.text(), lines);
      continue;
    }
    lines.front() = fmt::format("the first is {}: {}", first.name.text(), lines.front());
    text += annotation(level, fileOf(first),
                       fmt::format("{}: {}", counted(std::ssize(cases), "case"), title), lines);
  }
  return text;
}

}  // namespace gridcast::internal
