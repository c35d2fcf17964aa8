#include "run_reporter.hpp"

#include <fmt/format.h>

#include "base/system/machine.hpp"
#include "testing/project/project.hpp"
#include "testing/report/reports.hpp"
#include "testing/results/accept_commands.hpp"

namespace gridcast::internal::cli {
namespace {

constexpr std::size_t kMostGroupsShown = 12;

std::string indented(std::string_view line) { return fmt::format("        {}\n", printable(line)); }

std::string pictureToSee(const CaseResult& result, const fs::path& folder) {
  const auto picture =
      result.pictures.find(result.status == Status::Fail ? PictureRole::Diff : PictureRole::Actual);
  return picture == result.pictures.end()
             ? ""
             : indented("see: " + textOf(folder / picture->second.name));
}

bool isOnGithub() { return environmentValue("GITHUB_ACTIONS") == "true"; }
fs::path stepSummary() {
  return pathOf(isOnGithub() ? environmentValue("GITHUB_STEP_SUMMARY") : "");
}

std::string describeOrphans(const RunResult& result, const fs::path& folder) {
  const fs::path goldens = goldensNamed(result.golden);
  std::string text;
  for (const fs::path& orphan : result.orphans) {
    const std::string file = textOf(goldens / orphan);
    text += result.pruned ? headed(Ink::Yellow, "pruned", file)
            : result.orphansFail()
                ? headed(Ink::Red, "gone", fmt::format("{}: {}", file, kNotProduced))
            : result.removalOf(orphan) != nullptr
                ? headed(Ink::Yellow, "orphan", file + ": no case has it")
                : headed(Ink::Yellow, "orphan",
                         file + ": no case has it; if it should go, delete it by hand");
  }
  const std::string command = AcceptCommands(result.golden, folder).forRemovals(result);
  return command.empty() ? text : text + indented("if that was meant: " + command);
}

}  // namespace

std::string headed(Ink ink, std::string_view label, std::string_view text) {
  return fmt::format("{} {}\n", inked(StandardStream::Output, ink, fmt::format("{:<7}", label)),
                     printable(text));
}

std::string lineOnSpared(const fs::path& file) {
  return headed(Ink::Yellow, "spared",
                textOf(file) + ": no case has it, but it is not marked as the golden of a scene");
}

void noteWrittenList(const std::optional<fs::path>& list) {
  if (list)
    printNote(fmt::format("listed this suite in {}; commit that with the goldens", textOf(*list)));
}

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

ListedPictures RunReporter::begin() const {
  ListedPictures pictures = picturesListedIn(files.folder);
  files.withdraw();
  if (json && files.junit && isStandardOutput(*files.junit))
    throw Error("--json and --junit cannot both go to standard output");
  return pictures;
}

void RunReporter::check(const Ownership& ownership) const {
  files.check(ownership);
  std::vector<fs::path> outputs = files.all();
  if (!stepSummary().empty()) ownership.refuseInput(outputs.emplace_back(stepSummary()));
  refuseSharedOutputs(outputs);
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

void RunReporter::printCase(const CaseResult& result, const fs::path& golden) {
  printWarnings(result.warnings);
  if (result.status == Status::Error)
    return printError(fmt::format("case {}: {}", result.name.text(), result.message));
  if (isStandardOutputTaken()) return;
  const bool hasParagraph = result.isOpen() && deservesParagraph(result);
  const bool isBrief = result.isOpen() ? !hasParagraph
                                       : result.status == Status::Pass &&
                                             result.limits == CompareLimits().toString();
  const Ink ink = result.status == Status::Pass   ? Ink::Green
                  : result.status == Status::Fail ? Ink::Red
                                                  : Ink::Yellow;
  std::string text = headed(ink, nameOf(result.status),
                            result.name.text() + (isBrief ? "" : ": " + result.message));
  if (hasParagraph) {
    const std::vector<std::string> details = result.details();
    for (const std::string& line : std::span(details).subspan(1)) text += indented(line);
    const std::string accept = AcceptCommands(golden, files.folder).forCase(result);
    if (result.status == Status::Missing && !accept.empty())
      text += indented("if it is right: " + accept);
    text += pictureToSee(result, files.folder) + indented("reproduce: " + result.reproduce);
  }
  printOut(text);
}

void RunReporter::publish(const RunResult& result, const ResultsFolder& pictures) const {
  printWarnings(result.warnings);
  files.publish(result, pictures);
  if (!isOnGithub()) return;
  // The runner reads both streams.
  print(isStandardOutputTaken() ? StandardStream::Error : StandardStream::Output,
        githubAnnotations(result, pathOf(environmentValue("GITHUB_WORKSPACE"))));
  if (!stepSummary().empty())
    pictures.ownership().append(stepSummary(), markdownSummary(result, files.folder));
}

void RunReporter::printSummary(const RunResult& result) const {
  if (isStandardOutputTaken()) return;
  std::string text = describeOrphans(result, files.folder) + describeGroups(result, files.folder);
  if (const std::string cause = result.commonCause(); !cause.empty())
    text += fmt::format("note: {}\n", printable(cause));
  printOut(
      fmt::format("{}{}; report: {}\n", text, result.tally(), printable(textOf(files.page()))));
}

std::string describeGroups(const RunResult& result, const fs::path& folder) {
  const std::vector<Group> groups = groupsOf(result);
  std::string text = groups.empty() ? "" : "\n";
  const AcceptCommands commands(result.golden, folder);
  for (std::size_t i = 0; i < std::min(groups.size(), kMostGroupsShown); ++i) {
    const auto& [id, title, cases] = groups[i];
    text += headed(Ink::Red, "group",
                   fmt::format("{}, {}: {}", id, counted(std::ssize(cases), "case"), title));
    text += pictureToSee(*cases.front(), folder);
    const std::string command = commands.forGroup(groups[i]);
    text +=
        indented(command.empty() ? "it cannot be accepted: " + cases.front()->acceptance->refusal
                                 : "if that was meant: " + command);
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
