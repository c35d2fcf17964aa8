#include "testing/records/test_runner.hpp"

#include <fmt/format.h>

#include "base/system/machine.hpp"
#include "base/system/shell.hpp"
#include "base/text/text_file.hpp"
#include "testing/project/project.hpp"
#include "testing/records/collect.hpp"
#include "testing/records/library_check.hpp"
#include "testing/records/records.hpp"
#include "testing/report/report_files.hpp"
#include "testing/report/text_report.hpp"

namespace gridcast::internal {
namespace {

/// It writes to another folder than the results that are under review.
std::string commandToRunAgain(const RunningTest& test, const LibraryCheck& check,
                              const fs::path& start) {
  if (test.command.empty()) return "";
  std::vector<std::string> words{"env", "GRIDCAST_RESULTS=" + rerunNameFor(check.results)};
  if (check.backend) words.push_back("GRIDCAST_BACKEND=" + check.backend.name());
  words.insert(words.end(), test.command.begin(), test.command.end());
  // ctest starts a test in a folder that its user is not in.
  static const bool kIsShared = sharedRun().has_value();
  return (kIsShared ? shellCommand({"cd", textOf(start)}) + " && " : "") + shellCommand(words);
}

/// The paths in it count from `base`.
std::string messageOf(const CheckedPicture& checked, const LibraryCheck& check,
                      const fs::path& base) {
  const CaseResult& result = checked.result;
  const auto shown = [&](const fs::path& file) { return textOf(shortened(file, base)); };
  const std::string golden = shown(checked.goldens / result.golden.used());
  if (result.status == Status::Updated)
    return printable(fmt::format("updated {}: {}", golden, result.message));
  std::vector<std::string> lines = result.details();
  if (result.status == Status::Missing) lines.front() = "the golden is missing";
  lines.front() = messageAt({golden}, lines.front());
  const auto addPicture = [&](PictureRole role, std::string_view what) {
    if (const auto picture = result.pictures.find(role); picture != result.pictures.end())
      lines.push_back(
          fmt::format("{} is in {}", what, shown(check.results / picture->second.name)));
  };
  addPicture(PictureRole::Actual, "the picture");
  addPicture(PictureRole::Diff, "the difference");
  if (!result.reproduce.empty()) lines.push_back("reproduce: " + result.reproduce);
  if (!result.pictures.empty()) {
    lines.push_back("to review and accept it: " +
                    shellCommand({"gridcast", "report", fileWord(shortened(check.results, base))}));
  }
  std::string text;
  for (const std::string& line : lines) text += (text.empty() ? "" : "\n") + printable(line);
  return text;
}

/// Tests may leave any folder as the working one, and the summary's paths count from it.
class WorkingFolder {
 public:
  explicit WorkingFolder(const fs::path& folder) : before_(fs::current_path(error_)) {
    fs::current_path(folder, error_);
  }
  WorkingFolder(const WorkingFolder&) = delete;
  WorkingFolder& operator=(const WorkingFolder&) = delete;
  ~WorkingFolder() { fs::current_path(before_, error_); }

 private:
  std::error_code error_;
  fs::path before_;
};

}  // namespace

CheckReport TestRunner::check(PictureFile actual, const fs::path& golden,
                              const CompareLimits& limits, const RunningTest& test) const {
  const fs::path file = spelledOut(golden);
  const fs::path here = fs::current_path();
  // A test that has left the project for a folder of its own still reports to the project.
  const fs::path base = project.value_or(wayDown(here, file) ? here : start);
  LibraryCheck check{.golden = file,
                     .base = base,
                     .results = resultsFolder(base),
                     .limits = limits,
                     .backend = backend ? *backend : Backend::fromEnvironment(),
                     .keepsFailure = test.followsFailure,
                     .provenance = {.runner = name, .run = run, .test = validUtf8(test.name)},
                     .source = test.file.empty() ? file : test.file};
  if (updates || environmentValue("GRIDCAST_UPDATE") == "1") check.mode = CheckMode::Update;
  if (test.isExpectedToFail) check.mode = CheckMode::Unrecorded;
  check.reproduce = commandToRunAgain(test, check, start);
  CheckedPicture checked = checkAndRecord(std::move(actual), check, simd);
  CheckReport report{checked.result.status, "", checked.result.warnings, check.results};
  static const bool kIsShared = sharedRun().has_value();
  if (report.status != Status::Pass)
    report.message = messageOf(checked, check, kIsShared ? "" : project ? start : base);
  return report;
}

fs::path TestRunner::resultsFolder(const fs::path& base) const {
  const std::string named = environmentValue("GRIDCAST_RESULTS");
  return named.empty() ? base / kDefaultResults : spelledOut(start / pathOf(named));
}

void TestRunner::forgetEarlierRuns(const fs::path& results) const {
  const ResultsLock lock(results);
  const auto isEarlier = [&](const Provenance& record) {
    return record.runner == name && record.run != run &&
           (processOf(record.run) == thisProcess() || !isRunning(processOf(record.run)));
  };
  if (dropRecords(results, isEarlier)) ReportFiles{results}.withdraw();
}

std::string TestRunner::end(const fs::path& results) const {
  const WorkingFolder working(start);
  const ReportFiles reports{shortened(results)};
  const ResultsLock lock(results);
  std::vector<RunResult> records = readRecords(results);
  if (records.empty()) return "";
  const RunResult result = collectRecords(std::move(records), results);
  const Ownership ownership;
  reports.write(result, ResultsFolder(reports.folder, ownership));
  const TextReport report(reports.folder);
  std::string text = report.updatesAndErrors(result);
  for (const std::string& warning : result.warnings) text += "note: " + warning + '\n';
  return text + report.summary(result);
}

}  // namespace gridcast::internal
