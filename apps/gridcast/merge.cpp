#include "testing/review/merge.hpp"

#include <algorithm>

#include "base/system/interrupt.hpp"
#include "console.hpp"
#include "run_reporter.hpp"
#include "testing/project/project.hpp"
#include "testing/results/results_json.hpp"

namespace gridcast::internal::cli {
namespace {

class Merge final : public Command {
 public:
  [[nodiscard]] About about() const override {
    return {"merge", "Join the results of a run's shards",
            "gridcast merge shard-1 shard-2 shard-3 -o gridcast-results"};
  }

  void declare(Parameters& parameters) override {
    parameters.insert(parameters.end(),
                      {{"RESULTS", "", "The results folder of each shard", appendFileTo(shards_),
                        Parameter::Kind::OneOrMore},
                       {"-o,--output", "DIR", "The results folder to write",
                        storeFile(reporter_.files.folder), Parameter::Kind::Required},
                       reporter_.junitParameter(),
                       flag("--json", "Print the results as JSON", reporter_.json)});
  }

  void abandon(std::span<const std::string> words) override {
    const auto out =
        valueAmong(words, "-o") ? valueAmong(words, "-o") : valueAmong(words, "--output");
    const auto isOut = [&](const std::string& word) { return isSameFile(pathOf(word), *out); };
    // Named twice, it is also a shard.
    if (out && std::count_if(words.begin(), words.end(), isOut) <= 1)
      reporter_.abandon(words, {"--output", "-o"});
  }

  Exit run() override {
    const fs::path& out = reporter_.files.folder;
    if (resolved(out).filename() == kRerunResults)
      throw Error({out}, "the commands that run a case again write there; choose another folder");
    const Ownership ownership(filesOfShards());
    for (const fs::path& shard : shards_) {
      if (isSameFile(shard, out))
        throw Error({out}, "this output is also an input; choose another folder");
    }
    for (const fs::path& file : reporter_.files.all()) ownership.refuseInput(file);
    ResultsFolder folder(out, ownership, reporter_.begin());
    reporter_.check(ownership);
    deferInterrupts();
    folder.prepare([](const CaseName& /*name*/) { return true; });
    const RunResult result = mergeShards(shards_, folder);
    if (isWithin(goldensNamed(result.golden), out))
      throw Error({out}, "this lies among the goldens; choose another folder");
    for (const CaseResult& testCase : result.cases) {
      if (isFailure(testCase.status)) reporter_.printCase(testCase, result.golden);
    }
    reporter_.publish(result, folder);
    if (reporter_.json) printOut(toJson(result, out).line());
    reporter_.printSummary(result);
    return exitFor(result);
  }

 private:
  [[nodiscard]] std::vector<fs::path> filesOfShards() const {
    std::vector<fs::path> inputs;
    for (const fs::path& shard : shards_) {
      if (!isOccupied(shard / kResultsName)) continue;
      for (const fs::path& file : filesUnder(shard, FolderLinks::Skip)) {
        if (!isWithin(shard, reporter_.files.folder) ||
            !isWithin(reporter_.files.folder, shard / file))
          inputs.push_back(shard / file);
      }
    }
    return inputs;
  }

  std::vector<fs::path> shards_;
  RunReporter reporter_;
};

}  // namespace

std::unique_ptr<Command> mergeCommand() { return std::make_unique<Merge>(); }

}  // namespace gridcast::internal::cli
