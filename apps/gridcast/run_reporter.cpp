#include "run_reporter.hpp"

#include <fmt/format.h>

#include "console.hpp"
#include "core/shell.hpp"
#include "report/reports.hpp"
#include "system/machine.hpp"

namespace gridcast::internal::cli {
namespace {

constexpr std::size_t kMostGroupsShown = 12;

std::string headed(Ink ink, std::string_view label, std::string_view text) {
  return fmt::format("{} {}\n", inked(StandardStream::Output, ink, fmt::format("{:<7}", label)),
                     printable(text));
}

std::string indented(std::string_view line) { return fmt::format("        {}\n", printable(line)); }

std::string pictureToSee(const CaseResult& result, const fs::path& folder) {
  const auto picture =
      result.pictures.find(result.status == Status::Fail ? Evidence::Diff : Evidence::Actual);
  return picture == result.pictures.end()
             ? ""
             : indented("see: " + (folder / picture->second.name).string());
}

bool isOnGithub() { return environmentValue("GITHUB_ACTIONS") == "true"; }
fs::path stepSummary() { return isOnGithub() ? environmentValue("GITHUB_STEP_SUMMARY") : ""; }

}  // namespace

Parameter RunReporter::junitParameter() {
  return {"--junit", "FILE", "Write JUnit XML", storeFile(files.junit)};
}

void RunReporter::abandon(std::span<const std::string> words,
                          std::initializer_list<std::string> folderOptions) {
  for (const std::string& option : folderOptions)
    files.folder = valueAmong(words, option).value_or(files.folder);
  files.junit = valueAmong(words, "--junit");
  files.withdraw();
}

std::vector<fs::path> RunReporter::begin() const {
  files.withdraw();
  if (json && files.junit && isStandardOutput(*files.junit))
    throw Error("--json and --junit cannot both go to standard output");
  std::vector<fs::path> outputs = files.all();
  if (!stepSummary().empty()) outputs.push_back(stepSummary());
  return outputs;
}

bool RunReporter::isStandardOutputTaken() const {
  return json || (files.junit && isStandardOutput(*files.junit));
}

bool RunReporter::deservesParagraph(const CaseResult& result) {
  constexpr int kAlwaysShown = 5;
  const bool isFirstOfGroup =
      groupsShown_.size() < kMostGroupsShown && groupsShown_.insert(groupOf(result).id).second;
  return ++failures_ <= kAlwaysShown || isFirstOfGroup;
}

void RunReporter::printCase(const CaseResult& result) {
  printWarnings(result.warnings);
  if (result.status == Status::Error)
    return printError(fmt::format("case {}: {}", result.name, result.message));
  if (isStandardOutputTaken()) return;
  const bool hasParagraph = isOpen(result.status) && deservesParagraph(result);
  const bool isBrief = isOpen(result.status) ? !hasParagraph
                                             : result.status == Status::Pass &&
                                                   result.limits == CompareLimits().toString();
  const Ink ink = result.status == Status::Pass   ? Ink::Green
                  : result.status == Status::Fail ? Ink::Red
                                                  : Ink::Yellow;
  std::string text = headed(ink, nameOf(result.status),
                            isBrief ? result.name : result.name + ": " + result.message);
  if (hasParagraph) {
    const std::vector<std::string> details = result.details();
    for (const std::string& line : std::span(details).subspan(1)) text += indented(line);
    text += pictureToSee(result, files.folder) + indented("reproduce: " + result.reproduce);
  }
  printOut(text);
}

void RunReporter::publish(const RunResult& result, const ResultsFolder& pictures) const {
  printWarnings(result.warnings);
  printWarnings(files.publish(result, pictures));
  if (!isOnGithub()) return;
  // The runner reads both streams.
  print(isStandardOutputTaken() ? StandardStream::Error : StandardStream::Output,
        githubAnnotations(result, environmentValue("GITHUB_WORKSPACE")));
  if (!stepSummary().empty()) appendToFile(stepSummary(), markdownSummary(result));
}

void RunReporter::printSummary(const RunResult& result) const {
  if (isStandardOutputTaken()) return;
  std::string text;
  for (const fs::path& orphan : result.orphans) {
    const std::string file = result.golden / orphan;
    text += result.pruned ? headed(Ink::Yellow, "pruned", file)
                          : headed(Ink::Yellow, "orphan",
                                   file + ": no case has it; to delete it, run: " +
                                       shellCommand({"rm", fileWord(file)}));
  }
  text += describeGroups(result, files.folder);
  if (const std::string cause = result.commonCause(); !cause.empty())
    text += fmt::format("note: {}\n", printable(cause));
  printOut(
      fmt::format("{}{}; report: {}\n", text, result.tally(), printable(files.page().string())));
}

std::string describeGroups(const RunResult& result, const fs::path& folder) {
  const std::vector<Group> groups = groupsOf(result);
  std::string text = groups.empty() ? "" : "\n";
  for (std::size_t i = 0; i < std::min(groups.size(), kMostGroupsShown); ++i) {
    const auto& [id, title, cases] = groups[i];
    text += headed(Ink::Red, "group",
                   fmt::format("{}, {}: {}", id, counted(std::ssize(cases), "case"), title));
    text += pictureToSee(*cases.front(), folder);
    if (const std::string command = commandToAccept(result, groups[i], folder); !command.empty())
      text += indented("if that was meant: " + command);
  }
  if (groups.size() > kMostGroupsShown)
    text += fmt::format("The report has {} more groups.\n", groups.size() - kMostGroupsShown);
  return text;
}

Exit exitFor(const RunResult& result) {
  if (!result.pruneRefusal.empty()) printError(result.pruneRefusal);
  switch (result.outcome()) {
    case Outcome::Green: return Exit::Success;
    case Outcome::Red: return Exit::Different;
    case Outcome::Broken: break;
  }
  return Exit::Trouble;
}

}  // namespace gridcast::internal::cli
