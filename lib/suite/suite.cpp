#include "suite/suite.hpp"

#include <fmt/format.h>

#include <mutex>

#include "suite/advice.hpp"
#include "suite/case_runner.hpp"
#include "suite/selection.hpp"
#include "system/interrupt.hpp"

namespace gridcast::internal {
namespace {

void refusePruningForPart(const SuiteOptions& options, const Layout& layout) {
  if (!options.prune || layout.isOneScene || layout.part.empty()) return;
  SuiteOptions inOwnFolder = options;
  inOwnFolder.golden /= layout.part;
  inOwnFolder.suite.reset();
  inOwnFolder.filters.clear();
  SuiteOptions filtered = options;
  filtered.scenes = layout.suite;
  filtered.filters = {literalFilter(layout.part) + "/*"};
  throw Error(
      {"--prune"},
      fmt::format(
          "{} is only a part of the suite in {}, whose goldens are all in {}; to prune this "
          "part's, run: {}  or, to prune the whole suite's: {}",
          options.scenes.string(), layout.suite.string(), options.golden.string(),
          commandFor(inOwnFolder), commandFor(filtered)));
}

void refuseUnsafeOutputs(const SuiteOptions& options, std::span<const Case> all,
                         const SuiteInputs& inputs) {
  if (resolved(options.out) == resolved(options.golden))
    throw Error({"--out"}, "the results need a folder other than that of the goldens");
  std::vector<fs::path> outputs = options.otherOutputs;
  outputs.push_back(options.reportFile());
  Inputs goldens;
  for (const fs::path& output : outputs) {
    if (extensionOf(resolved(output)) == ".png") {
      for (const Case& testCase : all) goldens.add(std::array{options.goldenOf(testCase.name)});
      if (isWithin(options.golden, output)) Inputs::refuse(output);
    }
    if (inputs.contains(output)) Inputs::refuse(output);
  }
  goldens.refuseClashes(outputs);
}

}  // namespace

SuiteResult runSuite(const SuiteOptions& options, ResultsFolder& results,
                     const std::function<void(const CaseResult&)>& report) {
  const Layout layout = findLayout(options);
  refusePruningForPart(options, layout);
  const std::vector<Case> all = findCases(layout.scenes, layout.part, options.overrides);
  SuiteResult result;
  const std::vector<Case> selected = selectCases(all, options, result.warnings);
  const SuiteInputs inputs(options, layout);
  refuseUnsafeOutputs(options, all, inputs);
  results.prepare(layout, all, selected, inputs);
  GoldenFolder goldens(options, layout, inputs);
  ImageCache cache;

  std::vector<std::optional<CaseResult>> finished(selected.size());
  std::mutex mutex;
  options.threads.forEach(static_cast<int>(selected.size()), [&](int index, int /*worker*/) {
    CaseResult outcome = runCase(selected[index], {options, goldens, results, cache});
    stopIfInterrupted();
    const std::lock_guard lock(mutex);
    finished[index] = std::move(outcome);
    for (std::size_t next = result.cases.size(); next < finished.size() && finished[next]; ++next) {
      report(result.cases.emplace_back(std::move(*finished[next])));
    }
  });

  goldens.findOrphans(all, result);
  if (options.prune && !result.orphans.empty()) goldens.prune(all, cache, result);
  return result;
}

}  // namespace gridcast::internal
