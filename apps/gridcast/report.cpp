#include "base/system/interrupt.hpp"
#include "console.hpp"
#include "run_reporter.hpp"
#include "testing/records/collect.hpp"
#include "testing/records/records.hpp"
#include "testing/results/results_json.hpp"

namespace gridcast::internal::cli {
namespace {

class Report final : public Command {
 public:
  [[nodiscard]] About about() const override {
    return {"report", "Make the reports of what tests have recorded",
            "gridcast report build/gridcast-results --junit junit.xml"};
  }

  void declare(Parameters& parameters) override {
    parameters.insert(
        parameters.end(),
        {{"RESULTS", "", "A results folder (default: gridcast-results)", storeFile(results_)},
         reporter_.junitParameter(),
         flag("--standalone", "Put every picture into the page, however large", isStandalone_),
         flag("--json", "Print the results as JSON", reporter_.json)});
  }

  Exit run() override {
    const fs::path& results = reporter_.files.folder = results_ ? *results_ : defaultResults();
    const Ownership ownership;
    reporter_.check(ownership);
    deferInterrupts();
    const ResultsLock lock(results);
    const RunResult result = loadResults(results);
    for (const CaseResult& testCase : result.cases) {
      if (testCase.status != Status::Pass) reporter_.printCase(testCase, result.golden);
    }
    printWarnings(result.warnings);
    if (isStandalone_) reporter_.files.pageForm = PageForm::Standalone;
    reporter_.files.write(result, ResultsFolder(results, ownership));
    reporter_.tellGithub(result, ownership);
    if (reporter_.json) printOut(toJson(result, results).line());
    reporter_.printSummary(result);
    return exitFor(result);
  }

 private:
  std::optional<fs::path> results_;
  bool isStandalone_ = false;
  RunReporter reporter_;
};

}  // namespace

std::unique_ptr<Command> reportCommand() { return std::make_unique<Report>(); }

}  // namespace gridcast::internal::cli
