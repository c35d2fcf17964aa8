#include <fmt/format.h>

#include <algorithm>

#include "base/system/interrupt.hpp"
#include "base/system/machine.hpp"
#include "base/system/shell.hpp"
#include "console.hpp"
#include "run_reporter.hpp"
#include "testing/project/filter.hpp"
#include "testing/records/records.hpp"
#include "testing/results/results_json.hpp"
#include "testing/run/check.hpp"
#include "testing/suite/suite.hpp"

namespace gridcast::internal::cli {
namespace {

class Test final : public Command {
 public:
  [[nodiscard]] About about() const override {
    return {"test", "Render every case and compare it with its golden",
            "gridcast test scenes --golden golden --junit junit.xml\n  gridcast test --shift 1 -- "
            "./my-raycaster {scene} {out}"};
  }

  void declare(Parameters& parameters) override {
    const auto setTimeLimit = [this](const std::string& value) {
      const double seconds = parseNumber<double>(value).value_or(0);
      if (seconds <= 0) refuseValue(value, "a number of seconds above 0");
      options_.other.timeLimit = std::chrono::duration<double>(seconds);
    };
    parameters.insert(
        parameters.end(),
        {{"SCENES", "", "A folder of scenes, or one scene (default: scenes)",
          storeFile(options_.places.scenes)},
         {"--golden", "DIR", "The goldens (default: golden)", storeFile(options_.places.golden)},
         {"--suite", "DIR", "The folder that case names count from (default: found from SCENES)",
          storeFile(options_.places.suite)},
         {"--out", "DIR", "The results folder (default: gridcast-results)",
          storeFile(options_.places.out)},
         flag("--update", "Write the goldens whose pixels changed", options_.update),
         flag("--prune", "With --update, delete goldens that no case has", options_.prune),
         flag("--list", "Print the cases, and run none", lists_),
         {"--filter", "GLOB", "Only cases with such a name; repeatable", appendTo(options_.filters),
          Parameter::Kind::Repeated},
         shardParameter("Only every Nth case, from the Kth",
                        [this](Shard shard) { options_.shard = shard; }),
         backendParameter(backend_),
         flag("--record", "Add to the results of other processes, for gridcast report", records_),
         reporter_.junitParameter(),
         flag("--json", "Print the results as JSON", reporter_.json),
         {"--timeout", "SECONDS", "For each run of the program after -- (default: 60)",
          setTimeLimit}});
    declareLimits(parameters, options_.limits);
    declareOverrides(parameters, options_.overrides);
    declareMachine(parameters, options_.threads, options_.simd);
  }

  std::vector<std::string>* program() override { return &options_.other.command; }

  void abandon(std::span<const std::string> words) override {
    const auto has = [&](const char* word) {
      return std::count(words.begin(), words.end(), word) > 0;
    };
    if (has("--list") || has("--record")) return;
    reporter_.files.folder = options_.places.resultsFolder();
    reporter_.abandon(words, {"--out"});
  }

  Exit run() override {
    if (lists_) return list();
    reporter_.files.folder = options_.places.resultsFolder();
    ListedPictures earlier = records_ ? ListedPictures() : reporter_.begin();
    options_.backend = backend_ ? *backend_ : Backend::fromEnvironment();
    checkUsage();
    deferInterrupts();
    keepFreedMemory();
    Suite suite(options_);
    reporter_.check(suite.ownership());
    const fs::path goldens = spelledOut(suite.layout().goldens);
    ResultsFolder folder(
        reporter_.files.folder, suite.ownership(), std::move(earlier), options_.threads,
        records_ ? std::optional(pictureFolderFor(goldens, fs::current_path())) : std::nullopt);
    if (!records_) suite.clearStalePictures(folder);
    const auto golden =
        records_ ? std::nullopt : std::optional(recordedName(suite.layout().goldens));
    const RunResult result = suite.run(
        folder, [&](const CaseResult& testCase) { reporter_.printCase(testCase, golden); });
    noteWrittenList(suite.writtenList());
    if (records_) return record(result, goldens, folder);
    reporter_.publish(result, folder);
    if (reporter_.json) printOut(toJson(result, folder.path()).line());
    if (options_.prune && !reporter_.isStandardOutputTaken()) {
      for (const fs::path& name : result.spared)
        printOut(textReport({}).lineOnSpared(goldensNamed(result.golden) / name));
    }
    reporter_.printSummary(result);
    return exitFor(result);
  }

 private:
  /// A later run of the same scenes takes this one's place.
  [[nodiscard]] Exit record(RunResult result, const fs::path& goldens,
                            const ResultsFolder& folder) const {
    printWarnings(result.warnings);
    const std::string key =
        fmt::format("{}\n{}\n{}\n{}/{}", textOf(goldens),
                    textOf(spelledOut(options_.places.scenes.value_or(kDefaultScenes))),
                    Json::list({options_.filters.begin(), options_.filters.end()}).text(),
                    options_.shard.number, options_.shard.count);
    result.provenance = {.run = newRun()};
    RecordSlot(folder.path(), key, options_.backend)
        .put(result, goldens, fs::current_path(), folder);
    printOut(fmt::format("{}; for the report, run: {}\n", result.tally(),
                         shellCommand({"gridcast", "report", fileWord(folder.path())})));
    return exitFor(result);
  }

  [[nodiscard]] Exit list() const {
    const Suite suite(options_);
    std::string text;
    for (const Case& testCase : suite.selected()) {
      const Json json = Json::object({{"name", testCase.name.text()},
                                      {"scene", textOf(testCase.scene)},
                                      {"filter", literalFilter(testCase.name)}});
      text += reporter_.json ? json.line() : printable(testCase.name.text()) + '\n';
    }
    printOut(text);
    return Exit::Success;
  }

  void checkUsage() const {
    if (records_ && (reporter_.json || reporter_.files.junit))
      throw Error({"--record"},
                  "it makes no report, so give --json and --junit to gridcast report");
    if (options_.prune && !options_.update)
      throw Error({"--prune"}, "it works only together with --update");
    const std::vector<std::string>& words = options_.other.command;
    if (words.empty()) return;
    if (options_.update && !options_.backend) throw Error({"--update"}, kOnlyOwnGoldens);
    if (std::none_of(words.begin(), words.end(), [](const std::string& word) {
          return word.find("{out}") != std::string::npos;
        })) {
      throw Error(
          "the program after \"--\" needs {out} among its arguments, as the file to write its "
          "picture to");
    }
  }

  SuiteOptions options_;
  std::optional<Backend> backend_;
  bool lists_ = false;
  bool records_ = false;
  RunReporter reporter_;
};

}  // namespace

std::unique_ptr<Command> testCommand() { return std::make_unique<Test>(); }

}  // namespace gridcast::internal::cli
