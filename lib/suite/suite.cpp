#include "suite/suite.hpp"

#include <fmt/format.h>

#include <deque>

#include "codec/digest.hpp"
#include "suite/advice.hpp"
#include "suite/golden_folder.hpp"
#include "suite/scene_pairs.hpp"
#include "suite/selection.hpp"

namespace gridcast::internal {
namespace {

void refusePruningForPart(const SuiteOptions& options, const Layout& layout,
                          std::span<const Case> selected) {
  if (!options.prune || layout.isOneScene || layout.part.empty()) return;
  SuiteOptions inOwnFolder = options;
  inOwnFolder.golden /= layout.part;
  inOwnFolder.suite.reset();
  SuiteOptions wholeSuite = options;
  wholeSuite.scenes = layout.suite;
  wholeSuite.filters = {literalFilter(layout.part) + "/*"};
  if (!options.filters.empty() && !selected.empty()) {
    // The user's filters would take other cases there, so each case is named.
    inOwnFolder.filters = wholeSuite.filters = {};
    inOwnFolder.shard = wholeSuite.shard = {};
    for (const Case& testCase : selected) {
      wholeSuite.filters.push_back(literalFilter(testCase.name));
      inOwnFolder.filters.push_back(literalFilter(*wayDown(layout.part, testCase.name)));
    }
  }
  throw Error(
      {"--prune"},
      fmt::format(
          "{} is only a part of the suite in {}, whose goldens are all in {}; to prune this "
          "part's, run: {}  or, to prune the whole suite's: {}",
          options.scenes.string(), layout.suite.string(), options.golden.string(),
          commandFor(inOwnFolder), commandFor(wholeSuite)));
}

void refuseUnsafeOutputs(const SuiteOptions& options, std::span<const Case> all,
                         const SuiteInputs& inputs) {
  if (resolved(options.out) == resolved(options.golden))
    throw Error({"--out"}, "the results need a folder other than that of the goldens");
  const std::vector<fs::path>& outputs = options.reports;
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

/// Those of the cases that will run, and of those that no longer exist.
void clearStalePictures(ResultsFolder& folder, const Layout& layout, std::span<const Case> all,
                        std::span<const Case> selected, const SuiteInputs& inputs) {
  std::set<std::string> resting;
  for (const Case& testCase : all) resting.insert(testCase.name);
  for (const Case& testCase : selected) resting.erase(testCase.name);
  folder.prepare(
      [&](const std::string& name) { return layout.covers(name) && !resting.contains(name); },
      [&](const fs::path& picture) { return inputs.contains(picture); });
}

std::string adviceOnMissing(const Case& testCase, const SuiteOptions& options) {
  return fmt::format("there is no golden {}; {}: {}", options.goldenOf(testCase.name).string(),
                     options.program.empty() ? "if the picture is right, accept it with"
                                             : "gridcast makes it with",
                     updateCommand(testCase.name, options));
}

/// `accept` reads no scene, so it must be told now of whatever `--update` would refuse.
void noteRefusal(GoldenFolder& goldens, const Case& testCase, CaseResult& result) {
  try {
    goldens.refuseToReplace(testCase, result.comparison->verdict != Verdict::SizeMismatch);
  } catch (const Error& error) {
    result.acceptance.refusal = error.what();
  }
}

/// All that must be the same in the shards of one run. Paths may differ from machine to machine.
std::string digestOfRun(std::span<const Case> all, SuiteOptions options) {
  std::string text = options.limits.toString();
  options.shard = {};
  Warnings repeated;
  for (const Case& testCase : selectCases(all, options, repeated)) text += '\0' + testCase.name;
  for (const Overrides::Setting& setting : options.overrides.settings)
    text += '\0' + setting.key + '=' + setting.value;
  return digestOf(text);
}

std::vector<CaseResult> runSelected(std::span<const Case> cases, const SuiteOptions& options,
                                    GoldenFolder& goldens, ResultsFolder& folder, ImageCache& cache,
                                    const CaseReport& report) {
  std::vector<CaseResult> results;
  for (const Case& testCase : cases)
    results.push_back(
        {.name = testCase.name, .source = testCase.scene, .limits = options.limits.toString()});
  std::vector<SceneLoad> loads = planLoads(cases, options.overrides, cache);
  std::deque<ScenePairs> pairs;
  for (int worker = 0; worker < options.threads.count(); ++worker) pairs.emplace_back(options);
  const Judge judge(options.simd, &folder);

  const auto work = [&](int index, int worker, CaseResult& result) {
    const Case& testCase = cases[index];
    Pair pair = pairs[worker].stage(testCase, std::move(loads[index]));
    result.warnings = pair.subject->scene().warnings;
    if (options.update) return goldens.update(testCase, pair, result);
    pair.golden = goldens.read(testCase);
    judge.decide(pair, result);
    if (result.status == Status::Missing) result.message = adviceOnMissing(testCase, options);
    if (result.status == Status::Fail && result.acceptance.refusal.empty())
      noteRefusal(goldens, testCase, result);
  };
  runCases(results, options.threads, work, [&](CaseResult& result) {
    if (isFailure(result.status)) result.reproduce = reproduceCommand(result.name, options);
    report(result);
  });
  return results;
}

}  // namespace

RunResult runSuite(const SuiteOptions& options, ResultsFolder& results, const CaseReport& report) {
  const Layout layout = findLayout(options);
  const std::vector<Case> all = findCases(layout.scenes, layout.part, options.overrides);
  RunResult result{.kind = options.program.empty() ? RunKind::Scenes : RunKind::Program,
                   .golden = options.golden,
                   .shard = options.shard,
                   .suite = digestOfRun(all, options),
                   .warnings = layout.warnings};
  const std::vector<Case> selected = selectCases(all, options, result.warnings);
  refusePruningForPart(options, layout, selected);
  const SuiteInputs inputs(options, layout);
  refuseUnsafeOutputs(options, all, inputs);
  clearStalePictures(results, layout, all, selected, inputs);

  GoldenFolder goldens(options, layout, inputs);
  ImageCache cache(options.simd);
  result.cases = runSelected(selected, options, goldens, results, cache, report);
  goldens.findOrphans(all, result);
  keepOrphanPictures(result, options.simd);
  if (options.prune && !result.orphans.empty()) goldens.prune(all, cache, result);
  return result;
}

}  // namespace gridcast::internal
