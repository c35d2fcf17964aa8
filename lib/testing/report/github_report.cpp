#include <fmt/format.h>

#include "testing/report/reports.hpp"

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
        commandProperty(textOf(resolved(testCase.source).lexically_proximate(resolved(workspace)))),
        commandProperty(testCase.name.text()));
    for (const std::string& line : testCase.details()) text += commandText(line) + "%0A";
    text += fmt::format("reproduce: {}\n", commandText(testCase.reproduce));
  }
  for (const fs::path& orphan : result.orphans) {
    if (result.orphansFail()) {
      text += fmt::format("::error title={}::{}\n", commandProperty(textOf(orphan)), kNotProduced);
    } else if (!result.pruned) {
      text += fmt::format("::warning title=Orphan golden::{}\n", commandText(textOf(orphan)));
    }
  }
  return text;
}

}  // namespace gridcast::internal
