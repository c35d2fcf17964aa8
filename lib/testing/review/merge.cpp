#include "testing/review/merge.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "testing/explain/run_findings.hpp"
#include "testing/results/results_json.hpp"

namespace gridcast::internal {
namespace {

struct ShardResult {
  fs::path folder;
  RunResult result;
};

void refuseIncomplete(std::span<const ShardResult> shards) {
  const ShardResult& first = shards.front();
  std::map<int, fs::path> folders;
  for (const auto& [folder, result] : shards) {
    const auto [number, count] = result.shard;
    if (count != first.result.shard.count) {
      throw Error({folder}, fmt::format("this is shard {} of {}, but {} is one of {}", number,
                                        count, textOf(first.folder), first.result.shard.count));
    }
    if (const auto [other, isNew] = folders.try_emplace(number, folder); !isNew)
      throw Error({folder}, fmt::format("this is shard {} of {}, and so is {}", number, count,
                                        textOf(other->second)));
    if (result.backend != first.result.backend)
      throw Error({folder}, "this shard had another back end than " + textOf(first.folder));
    if (result.suite != first.result.suite || result.kind != first.result.kind) {
      throw Error({folder},
                  fmt::format("this shard had other cases, filters, limits or settings than {}",
                              textOf(first.folder)));
    }
    const auto [scenes, goldens] = result.sources.value_or(Sources{});
    const Sources expected = first.result.sources.value_or(Sources{});
    if (scenes != expected.scenes || goldens != expected.goldens) {
      throw Error(
          {textOf(folder)},
          fmt::format("this shard was made from other {} than {}; run all shards on one commit",
                      scenes != expected.scenes ? "scenes, maps or textures" : "goldens",
                      textOf(first.folder)));
    }
  }
  const int count = first.result.shard.count;
  if (std::ssize(folders) == count) return;
  int missing = 1;
  while (folders.contains(missing)) ++missing;
  const auto others = count - std::ssize(folders) - 1;
  throw Error(fmt::format("shard {} of {} is missing{}", missing, count,
                          others > 0 ? fmt::format(", and {} more", others) : ""));
}

void addNames(std::vector<fs::path>& names, const std::vector<fs::path>& more) {
  names.insert(names.end(), more.begin(), more.end());
  std::sort(names.begin(), names.end());
  names.erase(std::unique(names.begin(), names.end()), names.end());
}

}  // namespace

RunResult mergeShards(std::span<const fs::path> folders, ResultsFolder& into) {
  std::vector<ShardResult> shards;
  for (const fs::path& folder : folders) shards.push_back({folder, readResults(folder)});
  refuseIncomplete(shards);

  const RunResult& first = shards.front().result;
  RunResult merged{.kind = first.kind,
                   .golden = first.golden,
                   .revisions = first.revisions,
                   .backend = first.backend,
                   .suite = first.suite,
                   .unlistedSuite = first.unlistedSuite,
                   .renamed = first.renamed};
  std::map<fs::path, Removal> removals;
  for (auto& [folder, result] : shards) {
    const ResultsFolder from(folder, into.ownership());
    for (CaseResult& testCase : result.cases) {
      ResultPictures pictures;
      for (const auto& [role, picture] : testCase.pictures) pictures[role] = from.bytesOf(picture);
      into.keep(std::move(pictures), testCase);
      merged.cases.push_back(std::move(testCase));
    }
    for (const Removal& removal : result.removals) removals.emplace(removal.name, removal);
    addNames(merged.orphans, result.orphans);
    addNames(merged.spared, result.spared);
    merged.orphanPictures.merge(result.orphanPictures);
    merged.pruned = merged.pruned || result.pruned;
    if (merged.pruneRefusal.empty()) merged.pruneRefusal = result.pruneRefusal;
  }
  for (const auto& removal : removals) merged.removals.push_back(removal.second);
  sortByName(merged.cases);
  addRunFindings(merged);
  return merged;
}

}  // namespace gridcast::internal
