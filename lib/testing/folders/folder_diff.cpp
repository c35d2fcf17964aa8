#include "testing/folders/folder_diff.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/system/shell.hpp"
#include "imaging/codec/digest.hpp"
#include "imaging/codec/file_facts.hpp"
#include "imaging/codec/media_names.hpp"
#include "testing/explain/run_findings.hpp"
#include "testing/folders/file_pairs.hpp"
#include "testing/project/listed_limits.hpp"
#include "testing/project/project.hpp"
#include "testing/run/goldens.hpp"
#include "testing/run/run_cases.hpp"

namespace gridcast::internal {
namespace {

/// A broken link may have led to a picture, or to a folder of them.
bool mayBePicture(const fs::path& file) {
  if (isMediaName(file) || isBrokenLink(file)) return true;
  constexpr std::size_t kSniffed = 64;
  const std::string start = readStart(file, kSniffed);
  return formatNameOf(start) && start.find('\0') != std::string::npos;
}

std::vector<fs::path> picturesUnder(const fs::path& folder, std::set<fs::path>& others) {
  std::vector<fs::path> pictures;
  for (fs::path& name : filesUnder(folder, FolderLinks::Follow)) {
    if (mayBePicture(folder / name)) {
      pictures.push_back(std::move(name));
    } else if (deservesMention(name)) {
      others.insert(std::move(name));
    }
  }
  return pictures;
}

void refuseFolderAmongInputs(const BothFolders& folders, const fs::path& output) {
  if (isWithin(folders[0], output) || isWithin(folders[1], output)) {
    throw Error({output},
                "this output is also an input; choose a folder outside the two that are compared");
  }
}

/// The goldens that the second folder has no picture for. A back end may delete only its own.
void noteGone(const FolderListing& listing, const fs::path& goldens, RunResult& run) {
  const auto& [first, second] = listing.pictures;
  std::set_difference(first.begin(), first.end(), second.begin(), second.end(),
                      std::back_inserter(run.orphans));
  for (const fs::path& name : listing.ofBackend) {
    if (!std::binary_search(second.begin(), second.end(), *wayDown(run.backend.folder(), name)))
      run.orphans.push_back(name);
  }
  std::sort(run.orphans.begin(), run.orphans.end());
  for (const fs::path& name : run.orphans) {
    if (isUtf8(textOf(name)) && wayDown(run.backend.folder(), name))
      run.removals.push_back({name, digestOfFile(goldens / name)});
  }
}

std::string commandToCompare(const fs::path& a, const fs::path& b, const CompareLimits& limits,
                             const Backend& backend = {}) {
  std::vector<std::string> words{"gridcast", "diff", fileWord(a), fileWord(b)};
  for (const std::string& word : limits.asFlags()) words.push_back(word);
  if (backend) words.push_back("--backend=" + backend.name());
  return shellCommand(words);
}

struct PairChecker {
  const DiffOptions& options;
  const FolderListing& listing;
  ResultsFolder* results;
  const std::optional<DifferenceFolder>& differences;
  Ownership ofAccept{};  ///< To `accept`, the goldens are no inputs.
  Goldens goldens{listing.folders[0], ofAccept, options.simd};
  ListedLimits listed{listing.folders[0]};

  [[nodiscard]] std::optional<Pair> load(const CompareLimits& limits, CaseResult& result) const {
    const fs::path golden = goldens.locate(result.golden);
    if (result.golden.usesOwn ||
        std::binary_search(listing.pictures[0].begin(), listing.pictures[0].end(),
                           result.golden.shared())) {
      result.reproduce = commandToCompare(golden, result.source, limits);
      return pairOfFiles({golden, golden}, {result.source, result.source}, options.simd, result);
    }
    result.status = Status::Missing;
    result.message = "there is no golden " + textOf(golden);
    result.reproduce =
        commandToCompare(listing.folders[0], listing.folders[1], options.limits, listing.backend);
    if (results == nullptr) return std::nullopt;
    return pairWithoutGolden({result.source, result.source}, options.simd, result);
  }

  void check(CaseResult& result) const {
    const CompareLimits limits = options.limits.over(listed.of(result.name));
    result.limits = limits.toString();
    std::optional<Pair> pair = load(limits, result);
    if (!pair) return;
    pair->limits = limits;
    const auto compared = recordVerdict(*pair, options.simd, result);
    if (differences && result.status == Status::Fail)
      differences->add(result.golden.shared(), differenceOf(*pair, *compared, options.simd));
    if (results != nullptr) results->keep(goldens.examine(*pair, compared, result), result);
  }
};

}  // namespace

FolderListing listFolders(const BothFolders& folders, const Backend& backend) {
  std::set<fs::path> others;
  FolderListing listing{
      folders, backend, {picturesUnder(folders[0], others), picturesUnder(folders[1], others)}};
  listing.passedOver = {others.begin(), others.end()};
  for (std::size_t side = 0; side < folders.size(); ++side) {
    for (const fs::path& name : listing.pictures[side])
      listing.inputs.push_back(folders[side] / name);
  }
  for (const fs::path& name : listing.pictures[0]) {
    const auto way = backend ? wayDown(backend.folder(), name) : std::nullopt;
    if (way && !isOfSomeBackend(*way)) listing.ofBackend.push_back(name);
  }
  std::copy_if(listing.pictures[1].begin(), listing.pictures[1].end(),
               std::back_inserter(listing.ofNoCase), isOfSomeBackend);
  for (std::vector<fs::path>& pictures : listing.pictures) std::erase_if(pictures, isOfSomeBackend);
  return listing;
}

std::optional<DifferenceFolder> prepareOutputs(const DiffOptions& options,
                                               const BothFolders& inputs,
                                               const std::vector<fs::path>& pictures,
                                               const Ownership& ownership,
                                               const ResultsFolder* results) {
  if (results != nullptr) {
    refuseFolderAmongInputs(inputs, results->path());
    results->prepare([](const CaseName& /*name*/) { return true; });
  }
  if (!options.differences) return std::nullopt;
  refuseFolderAmongInputs(inputs, *options.differences);
  return DifferenceFolder(*options.differences, pictures, ownership, options.simd);
}

RunResult diffFolders(const DiffOptions& options, const FolderListing& listing,
                      const Ownership& ownership, ResultsFolder* results) {
  const auto& [goldens, pictures] = listing.pictures;
  const auto differences = prepareOutputs(options, listing.folders, pictures, ownership, results);
  if (goldens.empty() && pictures.empty() && listing.ofBackend.empty())
    throw Error("neither folder holds an image");

  RunResult run{.kind = RunKind::Folders,
                .golden = recordedName(listing.folders[0]),
                .backend = listing.backend,
                .cases = casesOfFiles(pictures, listing.folders[1], listing.backend)};
  const PairChecker checker{options, listing, results, differences};
  const auto work = [&](int /*index*/, int /*worker*/, CaseResult& result) {
    checker.check(result);
  };
  runCases(run.cases, options.threads, work, [](const CaseResult& /*result*/) {});
  addRunFindings(run);
  noteGone(listing, listing.folders[0], run);
  run.listRedundantGoldens();
  if (results != nullptr) addOrphanPictures(run, listing.folders[0], options.simd);
  return run;
}

}  // namespace gridcast::internal
