#include "testing/suite/suite.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <deque>

#include "imaging/codec/digest.hpp"
#include "testing/explain/run_findings.hpp"
#include "testing/project/suite_list.hpp"
#include "testing/run/goldens.hpp"
#include "testing/suite/advice.hpp"
#include "testing/suite/scene_pairs.hpp"
#include "testing/suite/selection.hpp"
#include "testing/suite/suite_inputs.hpp"

namespace gridcast::internal {
namespace {

std::vector<Case> casesIn(const Layout& layout, const Overrides& overrides) {
  std::vector<Case> all = findCases(layout.scenes, layout.part, overrides);
  for (const fs::path& suite : layout.moreSuites) {
    for (Case& testCase : findCases(suite, "", overrides)) all.push_back(std::move(testCase));
  }
  sortCases(all);
  if (all.empty()) {
    throw Error({layout.scenes},
                "found no scenes; expected .json files whose names do not begin with \"_\"");
  }
  return all;
}

/// The options that must be the same in all shards. Paths may differ from machine to machine.
std::string digestOfRun(std::span<const Case> cases, const CompareLimits& limits,
                        const ListedLimits& listed, const Overrides& overrides) {
  std::string text = limits.toString();
  for (const Case& testCase : cases)
    text += '\0' + testCase.name.bytes() + listed.of(testCase.name).toString();
  for (const Overrides::Setting& setting : overrides.settings)
    text += '\0' + setting.key + '=' + setting.value;
  return digestOf(text);
}

}  // namespace

Suite::Suite(const SuiteOptions& options)
    : options_(options),
      layout_(findLayout(options.places)),
      all_(casesIn(layout_, options.overrides)),
      filtered_(filterCases(all_, options.filters, layout_.warnings)),
      selected_(shardOf(filtered_, options.shard)),
      listed_(layout_.goldens, layout_.suite),
      limits_(layout_.goldens),
      ownership_([this] { return findInputs(); }),
      goldens_(layout_, options.backend, listed_, ownership_),
      cache_(options.simd) {
  if (layout_.basis != Layout::Basis::Listed)
    unlistedSuite_ = entryFor(layout_.goldens, layout_.suite);
  if (options.prune && !layout_.isOneScene && layout_.part != layout_.goldenPart)
    refusePruningForPart(options, layout_, selected_);
}

void Suite::clearStalePictures(const ResultsFolder& results) const {
  std::set<CaseName> resting;
  for (const Case& testCase : all_) resting.insert(testCase.name);
  for (const Case& testCase : selected_) resting.erase(testCase.name);
  results.prepare(
      [&](const CaseName& name) { return layout_.covers(name) && !resting.contains(name); });
}

std::vector<fs::path> Suite::findInputs() const {
  std::vector<fs::path> inputs = inputsOfSuites(layout_, listed_.suites(), options_.overrides);
  for (const std::string& word : options_.other.command) {
    if (word != "-") inputs.push_back(pathOf(word));
  }
  return inputs;
}

/// Scenes that are not listed may be compared with any goldens, as a copy of a suite would be.
std::string Suite::findObstacleToWriting(const fs::path& results) {
  const bool isListed = layout_.basis == Layout::Basis::Listed;
  for (const Case& testCase : all_) {
    const Case* twin = listed_.twinOf(testCase);
    if (twin == nullptr) continue;
    std::string message = fmt::format(
        "{}, choose another folder with --golden, or say in {} which suites keep their goldens "
        "there",
        messageOnTwins(testCase, *twin), textOf(layout_.goldens / kSuiteListName));
    if (isListed) throw Error(message);
    return message;
  }
  if (layout_.basis != Layout::Basis::Assumed || !listedSuites(layout_.goldens).empty()) return "";
  const std::vector<fs::path> strays = goldens_.strayPictures(all_, results);
  if (strays.empty()) return "";
  return messageAt(
      {textOf(layout_.scenes)},
      fmt::format("this may be only a part of a suite, since it has no case for {}; with --suite, "
                  "name the top folder of the scenes that those goldens belong to",
                  textOf(layout_.goldens / strays.front())));
}

void Suite::noteSources(RunResult& result) const {
  if (options_.shard.count == 1) return;
  result.sources = {digestOfScenes(filtered_, options_.overrides)};
  // Shards that update change the goldens under each other.
  if (!options_.update)
    result.sources->goldens =
        digestOfGoldens(filtered_, layout_.goldens, options_.backend, options_.threads);
}

std::vector<CaseResult> Suite::runTogether(std::span<const Case> cases, ResultsFolder& folder,
                                           const CaseReport& report) {
  std::vector<CaseResult> results;
  for (const Case& testCase : cases)
    results.push_back({.name = testCase.name,
                       .source = testCase.scene,
                       .limits = options_.limits.toString(),
                       .golden = {.name = testCase.name, .backend = options_.backend}});
  std::vector<SceneLoad> loads = planLoads(cases, options_.overrides, cache_);
  std::deque<ScenePairs> pairs;
  for (int worker = 0; worker < options_.threads.count(); ++worker)
    pairs.emplace_back(options_.other, options_.simd);
  const Goldens goldens(layout_.goldens, ownership_, options_.simd);
  const CaseCommands commands(options_);

  const auto work = [&](int index, int worker, CaseResult& result) {
    const Case& testCase = cases[index];
    Pair pair = pairs[worker].stage(testCase, std::move(loads[index]));
    pair.limits = options_.limits.over(pair.limits.over(limits_.of(testCase.name)));
    result.warnings = pair.subject->scene().warnings;
    if (options_.update) {
      goldens_.listSuite();
      if (goldens.needsUpdate(pair, {}, result)) goldens.update(pair, result);
      return;
    }
    goldens.load(pair, result);
    folder.keep(goldens.check(pair, result), result);
    if (!result.acceptance) return;
    // `accept` reads no scene, so it must be told now of whatever `--update` would do or refuse.
    result.acceptance->unlistedSuite = unlistedSuite_;
    if (!obstacleToWriting_.empty()) {
      result.acceptance->refusal = obstacleToWriting_;
    } else if (result.status == Status::Missing && !result.canBeAccepted()) {
      result.message += "; gridcast makes it with: " + commands.toUpdate(testCase.name);
    }
  };
  runCases(results, options_.threads, work, [&](CaseResult& result) {
    if (isFailure(result.status)) result.reproduce = commands.toReproduce(result.name);
    report(result);
  });
  return results;
}

/// A golden that is a link must be compared after the file that it leads to has been updated.
std::vector<CaseResult> Suite::updateInOrderOfLinks(ResultsFolder& folder,
                                                    const CaseReport& report) {
  std::map<int, std::vector<Case>> rounds;
  for (const Case& testCase : selected_) rounds[goldens_.linksTo(testCase)].push_back(testCase);
  std::vector<CaseResult> results;
  for (const auto& round : rounds) {
    for (CaseResult& result : runTogether(round.second, folder, report))
      results.push_back(std::move(result));
  }
  sortByName(results);
  return results;
}

std::string Suite::findObstacleToPruning() {
  std::vector<SceneLoad> loads = planLoads(all_, options_.overrides, cache_);
  for (std::size_t i = 0; i < all_.size(); ++i) {
    try {
      const SceneLoad load = std::move(loads[i]);
      shotOf(load.get().source->document(), load.get().source->scene(), all_[i].frame);
    } catch (const Error& error) {
      return fmt::format("nothing was pruned, because a scene failed to load: {}", error.what());
    }
  }
  return "";
}

RunResult Suite::run(ResultsFolder& results, const CaseReport& report) {
  if (isSamePlace(results.path(), layout_.goldens / layout_.goldenPart) ||
      isSamePlace(results.path(), layout_.goldens))
    throw Error({"--out"}, "the results need a folder other than that of the goldens");
  obstacleToWriting_ = findObstacleToWriting(results.path());
  if (options_.update && !obstacleToWriting_.empty()) throw Error(obstacleToWriting_);

  RunResult result{.kind = options_.other.command.empty() ? RunKind::Scenes : RunKind::Program,
                   .golden = recordedName(layout_.goldens),
                   .backend = options_.backend,
                   .shard = options_.shard,
                   .suite = digestOfRun(filtered_, options_.limits, limits_, options_.overrides),
                   .unlistedSuite = unlistedSuite_,
                   .warnings = layout_.warnings};
  noteSources(result);
  Descriptor lock;
  if (options_.update) {
    // Shards may update side by side, but not beside an `accept`.
    lock = lockFolder(outermostGoldenFolder(layout_.goldens), Locking::Shared);
    Transaction::clearLeftovers(layout_.goldens);
    result.cases = updateInOrderOfLinks(results, report);
  } else {
    result.cases = runTogether(selected_, results, report);
    addRunFindings(result);
  }

  // One scene says nothing about the goldens of the others.
  if (!layout_.isOneScene)
    goldens_.noteOrphans(goldens_.strayPictures(all_, results.path()), result);
  result.listRedundantGoldens();
  if (!obstacleToWriting_.empty()) result.removals.clear();
  addOrphanPictures(result, layout_.goldens, options_.simd);
  for (const fs::path& suite : listed_.suites()) {
    if (isFolder(suite)) continue;
    const std::string cause = fmt::format(
        "{} lists the suite {}, which is missing, so no golden can be known for an orphan",
        kSuiteListName, textOf(shortened(suite)));
    if (options_.prune) result.pruneRefusal = "nothing was pruned, because " + cause;
    if (!options_.prune) result.warnings.push_back(cause);
  }
  if (options_.prune && result.pruneRefusal.empty() &&
      (!result.orphans.empty() || !result.removals.empty())) {
    result.pruneRefusal = findObstacleToPruning();
    if (result.pruneRefusal.empty()) goldens_.prune(result);
  }
  return result;
}

}  // namespace gridcast::internal
