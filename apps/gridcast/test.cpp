#include <fcntl.h>
#include <fmt/format.h>

#include <algorithm>

#include "console.hpp"
#include "core/shell.hpp"
#include "parameters.hpp"
#include "report/reports.hpp"
#include "suite/suite.hpp"
#include "system/interrupt.hpp"
#include "system/machine.hpp"
#include "system/output_file.hpp"

namespace gridcast::internal::cli {
namespace {

void printCase(const CaseResult& result) {
  if (result.status == Status::Error)
    return printError(fmt::format("case {}: {}", result.name, result.message));
  const bool exactPass =
      result.status == Status::Pass && result.limits == CompareLimits().toString();
  const Ink ink = result.status == Status::Pass   ? Ink::Green
                  : result.status == Status::Fail ? Ink::Red
                                                  : Ink::Yellow;
  std::string text =
      fmt::format("{} {}{}\n", inked(Stream::Out, ink, fmt::format("{:<7}", nameOf(result.status))),
                  printable(result.name), exactPass ? "" : ": " + printable(result.message));
  const auto addLine = [&text](std::string_view line) {
    text += fmt::format("        {}\n", printable(line));
  };
  const std::vector<std::string> details = result.details();
  std::for_each(details.begin() + 1, details.end(), addLine);
  if (isFailure(result.status)) {
    addLine(fmt::format(
        "see: {}",
        result.pictures.at(result.status == Status::Fail ? Evidence::Diff : Evidence::Actual)
            .file.string()));
    addLine(fmt::format("reproduce: {}", result.reproduce));
  }
  printOut(text);
}

void printSummary(const RunResult& result, const SuiteOptions& options) {
  std::string text;
  const auto addLine = [&](std::string_view status, const fs::path& file, std::string_view remark) {
    text += fmt::format("{} {}{}\n", inked(Stream::Out, Ink::Yellow, fmt::format("{:<7}", status)),
                        printable(file.string()), remark);
  };
  for (const fs::path& orphan : result.orphans) {
    const fs::path file = options.golden / orphan;
    addLine(result.pruned ? "pruned" : "orphan", file,
            result.pruned
                ? ""
                : ": no case has it; to delete it, run: " + shellCommand({"rm", fileWord(file)}));
  }
  for (const fs::path& name : result.spared) {
    if (options.prune)
      addLine("spared", options.golden / name,
              ": no case has it, but it is not known to be a golden of this suite");
  }
  if (const std::string cause = result.commonCause(); !cause.empty())
    text += fmt::format("note: {}\n", cause);
  printOut(fmt::format("{}{}; report: {}\n", text, result.tally(),
                       printable(options.reportFile().string())));
}

/// The last value of an option among words that could not be parsed.
std::optional<fs::path> valueAmong(std::span<const std::string> words, const std::string& option) {
  std::optional<fs::path> value;
  for (std::size_t i = 0; i < words.size() && words[i] != "--"; ++i) {
    if (words[i] == option && i + 1 < words.size()) value = words[i + 1];
    if (words[i].starts_with(option + '=')) value = words[i].substr(option.size() + 1);
  }
  return value;
}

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
      options_.timeLimit = std::chrono::duration<double>(seconds);
    };
    parameters.insert(
        parameters.end(),
        {{"SCENES", "", "A folder of scenes, or one scene (default: scenes)",
          storeFile(options_.scenes)},
         {"--golden", "DIR", "The goldens (default: golden)", storeFile(options_.golden)},
         {"--suite", "DIR", "The folder that case names count from (default: found from SCENES)",
          storeFile(options_.suite)},
         {"--out", "DIR", "For report.html and failing pictures (default: gridcast-results)",
          storeFile(options_.out)},
         flag("--update", "Write the goldens whose pixels changed", options_.update),
         flag("--prune", "With --update, delete goldens that no case has", options_.prune),
         {"--filter", "GLOB", "Only cases with such a name; repeatable",
          [this](const std::string& value) { options_.filters.push_back(value); },
          Parameter::Kind::Repeated},
         shardParameter("Only every Nth case, from the Kth",
                        [this](Shard shard) { options_.shard = shard; }),
         {"--junit", "FILE", "Write JUnit XML", storeFile(junit_)},
         flag("--json", "Print the results as JSON", json_),
         {"--timeout", "SECONDS", "For each run of the program after -- (default: 60)",
          setTimeLimit}});
    declareLimits(parameters, options_.limits);
    declareOverrides(parameters, options_.overrides);
    declareMachine(parameters, options_.threads, options_.simd);
  }

  std::vector<std::string>* program() override { return &options_.program; }

  void abandon(std::span<const std::string> words) override {
    options_.out = valueAmong(words, "--out").value_or(options_.out);
    junit_ = valueAmong(words, "--junit");
    withdrawReports();
  }

  Exit run() override {
    withdrawReports();
    checkUsage();
    const bool isOnGithub = environmentValue("GITHUB_ACTIONS") == "true";
    const fs::path stepSummary = isOnGithub ? environmentValue("GITHUB_STEP_SUMMARY") : "";
    if (junit_) options_.otherOutputs.push_back(*junit_);
    if (!stepSummary.empty()) options_.otherOutputs.push_back(stepSummary);

    deferInterrupts();
    ResultsFolder folder(options_.out, options_.simd);
    const RunResult result = runSuite(options_, folder, [this](const CaseResult& testCase) {
      printWarnings(testCase.warnings);
      if (!isStandardOutputTaken() || testCase.status == Status::Error) printCase(testCase);
    });
    printWarnings(result.warnings);
    folder.publish(result, [&] {
      writeHtmlReport(options_.reportFile(), result, folder);
      if (junit_) writeFile(*junit_, junitReport(result));
    });
    if (isOnGithub) tellGithub(result, stepSummary);
    if (json_) {
      printOut(toJson(result).line());
    } else if (!isStandardOutputTaken()) {
      printSummary(result, options_);
    }
    if (!result.pruneRefusal.empty()) printError(result.pruneRefusal);
    if (result.count(Status::Error) > 0 || !result.pruneRefusal.empty()) return Exit::Trouble;
    return result.count(Status::Fail) + result.count(Status::Missing) > 0 ? Exit::Different
                                                                          : Exit::Success;
  }

 private:
  [[nodiscard]] bool isStandardOutputTaken() const {
    return json_ || (junit_ && isStandardOutput(*junit_));
  }

  /// However this run ends, no earlier run's report may be left to pass for its own.
  void withdrawReports() const {
    if (isHtmlReport(options_.reportFile())) removeFile(resolved(options_.reportFile()));
    if (junit_ && !isStream(*junit_) && isJunitReport(*junit_)) removeFile(resolved(*junit_));
  }

  void checkUsage() const {
    if (options_.prune && !options_.update)
      throw Error({"--prune"}, "it works only together with --update");
    if (json_ && junit_ && isStandardOutput(*junit_))
      throw Error("--json and --junit cannot both go to standard output");
    if (const fs::path report = options_.reportFile(); options_.out != SuiteOptions().out &&
                                                       !readStart(report, 1).empty() &&
                                                       !isHtmlReport(report)) {
      throw Error(
          {report.string()},
          "this file is not a report of gridcast's; move it, or choose another folder with --out");
    }
    const std::vector<std::string>& words = options_.program;
    if (words.empty()) return;
    if (options_.update)
      throw Error({"--update"},
                  "goldens come from gridcast itself, not from the program after \"--\"");
    if (std::none_of(words.begin(), words.end(), [](const std::string& word) {
          return word.find("{out}") != std::string::npos;
        })) {
      throw Error(
          "the program after \"--\" needs {out} among its arguments, as the file to write its "
          "picture to");
    }
  }

  void tellGithub(const RunResult& result, const fs::path& summary) const {
    // The runner reads both streams.
    print(isStandardOutputTaken() ? Stream::Aside : Stream::Out,
          githubAnnotations(result, environmentValue("GITHUB_WORKSPACE")));
    if (summary.empty()) return;
    const Descriptor file(open(summary.c_str(), O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0666));
    if (!file || !writeAll(file.get(), githubSummary(result))) failWithErrno(summary, "write");
  }

  SuiteOptions options_;
  std::optional<fs::path> junit_;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> testCommand() { return std::make_unique<Test>(); }

}  // namespace gridcast::internal::cli
