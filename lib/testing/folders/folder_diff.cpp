#include "testing/folders/folder_diff.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/core/limits.hpp"
#include "base/core/shell.hpp"
#include "imaging/codec/digest.hpp"
#include "imaging/codec/file_facts.hpp"
#include "imaging/codec/media_names.hpp"
#include "testing/folders/difference_folder.hpp"
#include "testing/project/listed_limits.hpp"
#include "testing/project/project.hpp"
#include "testing/project/suite_list.hpp"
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

bool isHidden(const fs::path& name) {
  return std::any_of(name.begin(), name.end(),
                     [](const fs::path& part) { return textOf(part).starts_with('.'); });
}

std::vector<fs::path> picturesUnder(const fs::path& folder, std::set<fs::path>& others) {
  std::vector<fs::path> pictures;
  for (fs::path& name : filesUnder(folder, FolderLinks::Follow)) {
    if (mayBePicture(folder / name)) {
      pictures.push_back(std::move(name));
    } else if (!isHidden(name) && name.filename() != kSuiteListName) {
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

/// Nothing if the files are of a kind that we cannot decode, and equal.
std::optional<Pair> pairOf(const fs::path& golden, const fs::path& actual, Simd simd) {
  Buffer bytesA = readFile(golden, limits::kImageBytes);
  Buffer bytesB = readFile(actual, limits::kImageBytes);
  if (!isReadablePictureName(actual)) {
    if (bytesA.view() == bytesB.view()) return std::nullopt;
    if (isMediaName(actual)) {
      throw Error({golden},
                  fmt::format("its bytes differ from those of {}, and gridcast cannot read {} "
                              "files to compare their pixels",
                              textOf(actual), extensionOf(actual)));
    }
  }
  Pair pair{.actual = decodePictureFile(textOf(actual), std::move(bytesB), simd)};
  pair.takeGolden(golden, std::move(bytesA), simd);
  return pair;
}

/// Nothing if the file cannot be shown, and so cannot be accepted. `result` then says why.
std::optional<Pair> pairWithoutGolden(CaseResult& result, Simd simd) {
  try {
    if (!isReadablePictureName(result.source))
      throw Error("its name is not that of a picture that gridcast can show");
    return Pair{.actual = readPictureFile(result.source, simd)};
  } catch (const Error& error) {
    result.acceptance = {
        .found = Status::Missing,
        .refusal = fmt::format("{}; if the file is right, copy it by hand", error.what())};
    return std::nullopt;
  }
}

std::vector<CaseResult> casesFor(const std::vector<fs::path>& files, const fs::path& folder,
                                 const Backend& backend) {
  const std::vector<CaseName> names = namesOfFiles(files);
  std::vector<CaseResult> cases;
  for (std::size_t i = 0; i < files.size(); ++i) {
    cases.push_back(
        {.name = names[i],
         .source = folder / files[i],
         .golden = {CaseName::ofFile(files[i]), textOf(files[i].extension()), backend}});
  }
  return cases;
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

}  // namespace

FolderListing listFolders(const BothFolders& folders, const Backend& backend) {
  std::set<fs::path> others;
  FolderListing listing{{picturesUnder(folders[0], others), picturesUnder(folders[1], others)}};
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

RunResult diffFolders(const FolderOptions& options, const FolderListing& listing,
                      const Ownership& ownership, ResultsFolder* results) {
  const auto& names = listing.pictures;
  if (results != nullptr) {
    refuseFolderAmongInputs(options.folders, results->path());
    results->prepare([](const CaseName& /*name*/) { return true; });
  }
  std::optional<DifferenceFolder> differences;
  if (options.differences) {
    refuseFolderAmongInputs(options.folders, *options.differences);
    differences.emplace(*options.differences, names[1], ownership, options.simd);
  }
  if (names[0].empty() && names[1].empty() && listing.ofBackend.empty())
    throw Error("neither folder holds an image");

  RunResult run{.kind = RunKind::Folders,
                .golden = recordedName(options.folders[0]),
                .backend = options.backend,
                .cases = casesFor(names[1], options.folders[1], options.backend)};
  const Ownership ofAccept;  // To `accept`, the goldens are no inputs.
  const Goldens goldens(options.folders[0], ofAccept, options.simd);
  const ListedLimits listed(options.folders[0]);
  const auto work = [&](int index, int /*worker*/, CaseResult& result) {
    const CompareLimits limits = options.limits.over(listed.of(result.name));
    const fs::path golden = goldens.locate(result.golden);
    const bool hasGolden = result.golden.usesOwn ||
                           std::binary_search(names[0].begin(), names[0].end(), names[1][index]);
    result.limits = limits.toString();
    result.status = hasGolden ? Status::Pass : Status::Missing;
    result.message =
        hasGolden ? "not decoded, but the bytes are equal" : "there is no golden " + textOf(golden);
    result.reproduce = hasGolden ? commandToCompare(golden, result.source, limits)
                                 : commandToCompare(options.folders[0], options.folders[1],
                                                    options.limits, options.backend);
    if (!hasGolden && results == nullptr) return;
    std::optional<Pair> pair = hasGolden ? pairOf(golden, result.source, options.simd)
                                         : pairWithoutGolden(result, options.simd);
    if (!pair) return;
    pair->limits = limits;
    const auto compared = recordVerdict(*pair, options.simd, result);
    if (differences && result.status == Status::Fail)
      differences->add(names[1][index], differenceOf(*pair, *compared, options.simd));
    if (results != nullptr) results->keep(goldens.examine(*pair, compared, result), result);
  };
  runCases(run.cases, options.threads, work, [](const CaseResult& /*result*/) {});
  noteGone(listing, options.folders[0], run);
  run.listRedundantGoldens();
  if (results != nullptr) addOrphanPictures(run, options.folders[0], options.simd);
  return run;
}

}  // namespace gridcast::internal
