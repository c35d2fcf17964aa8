#include "run_reporter.hpp"

#include <fmt/format.h>

#include "base/system/machine.hpp"
#include "testing/project/project.hpp"
#include "testing/records/records.hpp"
#include "testing/report/reports.hpp"

namespace gridcast::internal::cli {
namespace {

bool isOnGithub() { return environmentValue("GITHUB_ACTIONS") == "true"; }
fs::path stepSummary() {
  return pathOf(isOnGithub() ? environmentValue("GITHUB_STEP_SUMMARY") : "");
}

}  // namespace

TextReport textReport(const fs::path& folder) {
  return TextReport(folder, [](Ink ink, std::string_view text) {
    return inked(StandardStream::Output, ink, text);
  });
}

/// A run that names its scenes or goldens leaves its results in the working folder.
fs::path defaultResults() {
  if (const std::string named = environmentValue("GRIDCAST_RESULTS"); !named.empty())
    return pathOf(named);
  fs::path here = kDefaultResults;
  fs::path ofProject = findProject() / here;
  if (here == ofProject || !isFolder(ofProject)) return here;
  if (!isFolder(here)) return ofProject;
  throw Error(fmt::format("there are results in {} and in {}; name the folder that is meant",
                          textOf(here), textOf(ofProject)));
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
  discardRecords(files.folder);
  return pictures;
}

void RunReporter::check(const Ownership& ownership) const {
  if (json && files.junit && isStandardOutput(*files.junit))
    throw Error("--json and --junit cannot both go to standard output");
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
  const bool isFirstOfGroup = groupsShown_.size() < TextReport::kMostGroups &&
                              groupsShown_.insert(groupOf(result).id).second;
  return ++failures_ <= kAlwaysShown || isFirstOfGroup;
}

void RunReporter::printCase(const CaseResult& result, const std::optional<fs::path>& golden) {
  printWarnings(result.warnings);
  if (result.status == Status::Error)
    return printError(fmt::format("case {}: {}", result.name.text(), result.message));
  if (isStandardOutputTaken()) return;
  const bool hasParagraph = result.isOpen() && deservesParagraph(result);
  const bool isBrief = result.isOpen() ? !hasParagraph || result.message == result.statusInWords()
                                       : result.status == Status::Pass &&
                                             result.limits == CompareLimits().toString();
  const Ink ink = result.status == Status::Pass   ? Ink::Green
                  : result.status == Status::Fail ? Ink::Red
                                                  : Ink::Yellow;
  const TextReport report = textReport(files.folder);
  printOut(report.line(ink, result.statusInWords(),
                       result.name.text() + (isBrief ? "" : ": " + result.message)) +
           (hasParagraph ? report.details(result, golden) : ""));
}

void RunReporter::publish(const RunResult& result, const ResultsFolder& pictures) const {
  printWarnings(result.warnings);
  files.publish(result, pictures);
  tellGithub(result, pictures.ownership());
}

void RunReporter::tellGithub(const RunResult& result, const Ownership& ownership) const {
  if (!isOnGithub()) return;
  // The runner reads both streams.
  print(isStandardOutputTaken() ? StandardStream::Error : StandardStream::Output,
        githubAnnotations(result, pathOf(environmentValue("GITHUB_WORKSPACE"))));
  if (!stepSummary().empty())
    ownership.append(stepSummary(), markdownSummary(result, files.folder));
}

void RunReporter::printSummary(const RunResult& result) const {
  if (!isStandardOutputTaken()) printOut(textReport(files.folder).summary(result));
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
