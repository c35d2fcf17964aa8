#include "review/accept.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "codec/digest.hpp"
#include "codec/image_reader.hpp"
#include "codec/media_names.hpp"
#include "codec/png_notes.hpp"
#include "core/shell.hpp"
#include "recipe/golden_file.hpp"
#include "recipe/recipe.hpp"
#include "report/report_files.hpp"
#include "results/filter.hpp"
#include "results/groups.hpp"
#include "results/results_json.hpp"
#include "system/transaction.hpp"

namespace gridcast::internal {
namespace {

/// The folder that the results name is never used: it could be anywhere.
fs::path goldenFolderFor(const RunResult& result, const AcceptOptions& options) {
  if (options.golden) return *options.golden;
  const fs::path named = (result.golden / "").lexically_normal().parent_path();
  const bool isFromAnotherCheckout =
      named.is_absolute() && named.filename() == kDefaultGoldens && isFolder(kDefaultGoldens);
  if (named == kDefaultGoldens || (isFromAnotherCheckout && !isFolder(named)) ||
      isSameFile(named, kDefaultGoldens))
    return kDefaultGoldens;
  throw Error({options.results.string()},
              fmt::format("this run had its goldens in {}; name their folder with --golden",
                          result.golden.string()));
}

std::vector<const CaseResult*> casesMatching(const std::string& filter, const RunResult& result,
                                             const AcceptOptions& options) {
  std::vector<const CaseResult*> matches;
  for (const CaseResult& testCase : result.cases) {
    if (matchesFilter(filter, testCase.name)) matches.push_back(&testCase);
  }
  if (matches.empty())
    throw Error({"--filter"}, fmt::format("no case in {} matches {}", options.results.string(),
                                          inQuotes(filter)));
  const auto isNamed = [&](const CaseResult* testCase) { return testCase->name == filter; };
  const auto other = std::find_if_not(matches.begin(), matches.end(), isNamed);
  if (other != matches.end() && std::any_of(matches.begin(), matches.end(), isNamed)) {
    throw Error({"--filter"}, fmt::format("{} is the name of a case, and also a pattern that takes "
                                          "{}; for the first alone, write {}",
                                          inQuotes(filter), inQuotes((*other)->name),
                                          shellCommand({literalFilter(filter)})));
  }
  return matches;
}

std::vector<CaseResult*> choose(RunResult& result, const AcceptOptions& options) {
  std::set<const CaseResult*> chosen;
  const std::vector<Group> groups = groupsOf(result);
  for (const std::string& id : options.groups) {
    const auto group =
        std::find_if(groups.begin(), groups.end(), [&](const Group& one) { return one.id == id; });
    if (group == groups.end()) {
      throw Error(
          {"--group"},
          fmt::format(
              "{} has no group {}, or it was accepted already; summary.md there lists the groups",
              options.results.string(), inQuotes(id)));
    }
    chosen.insert(group->cases.begin(), group->cases.end());
  }
  for (const std::string& filter : options.filters) {
    const std::vector<const CaseResult*> matches = casesMatching(filter, result, options);
    chosen.insert(matches.begin(), matches.end());
  }
  std::vector<CaseResult*> open;
  for (CaseResult& testCase : result.cases) {
    if (isOpen(testCase.status) && (options.all || chosen.contains(&testCase)))
      open.push_back(&testCase);
  }
  return open;
}

/// Where the golden goes, once it is known to be as the run saw it.
fs::path checkedPlace(const CaseResult& testCase, const fs::path& folder) {
  const auto& [ending, goldenDigest, actualDigest, refusal] = testCase.acceptance;
  const fs::path file = folder / fileOf(testCase);
  if (!refusal.empty()) throw Error(refusal);
  if (!isWithin(folder, file))
    throw Error({file.string()}, "a link leads from there out of the golden folder");
  if (isStream(file) || isFolder(file)) throw Error({file.string()}, "this is no plain file");
  const std::string digest =
      isOccupied(file) ? digestOf(readFile(file, limits::kImageBytes).view()) : "";
  if (digest == goldenDigest) return resolved(file);
  const std::string_view what = digest.empty()         ? "is missing, though the run had it"
                                : goldenDigest.empty() ? "has been added since the run"
                                                       : "has changed since the run";
  throw Error(
      {file.string()},
      fmt::format("this golden {}; run the tests again, or name the right folder with --golden",
                  what));
}

std::string goldenFrom(const CaseResult& testCase, RunKind kind, const ResultsFolder& folder,
                       Simd simd) {
  const auto picture = testCase.pictures.find(Evidence::Actual);
  if (picture == testCase.pictures.end()) throw Error("the results have no picture of it");
  const Location where{folder.path() / picture->second.name};
  const std::string png = folder.bytesOf(picture->second);
  if (digestOf(png) != testCase.acceptance.actualDigest)
    throw Error(where, "this is not the picture that the run made");
  const auto decode = [&](std::string_view bytes) {
    return blame(where, [&] { return decodePicture(bytes, simd).image; });
  };
  if (kind == RunKind::Folders) {
    const std::string_view original = readAttachment(png).value_or("");
    const fs::path name = fileOf(testCase);
    if (!isReadablePictureName(name) && testCase.status == Status::Missing)
      throw Error("its name is not that of a picture");
    decode(original);
    return std::string(original);
  }
  const Image image = decode(png);
  const auto recipe = readText(png, kRecipeKeyword);
  if (!recipe || image.format() != PixelFormat::Rgb8 || testCase.acceptance.ending != ".png")
    throw Error(where, "this is not a picture that gridcast rendered");
  return encodeGolden(testCase.name, image, *recipe, simd);
}

}  // namespace

Accepted acceptPictures(const AcceptOptions& options) {
  const Descriptor lock = lockFolder(options.results);
  Accepted accepted{.result = readResults(options.results)};
  RunResult& result = accepted.result;
  const fs::path goldens = goldenFolderFor(result, options);
  const std::vector<CaseResult*> chosen = choose(result, options);
  if (chosen.empty()) return accepted;

  const ResultsFolder folder(options.results);
  const auto about = [&](int index) {
    return Location{
        fmt::format("nothing was accepted, because of the case {}", chosen[index]->name)};
  };
  std::vector<fs::path> places;
  std::set<fs::path> distinct;
  for (int index = 0; index < std::ssize(chosen); ++index) {
    places.push_back(blame(about(index), [&] { return checkedPlace(*chosen[index], goldens); }));
    if (!distinct.insert(places.back()).second)
      throw Error(about(index), "another case has the same golden");
  }

  Transaction files;
  std::vector<std::string> slots(options.threads.slots());
  const auto encode = [&](int index, int slot, int /*worker*/) {
    slots[slot] = blame(about(index), [&] {
      return goldenFrom(*chosen[index], result.kind, folder, options.simd);
    });
  };
  options.threads.stream(static_cast<int>(chosen.size()), encode,
                         [&](int index, int slot) { files.add(places[index], slots[slot]); });
  for (CaseResult* testCase : chosen) {
    accepted.goldens.push_back(goldens / fileOf(*testCase));
    if (testCase->status == Status::Missing) testCase->message = "new";
    testCase->status = Status::Updated;
  }
  makeReports(result, folder, [&](std::string_view name, std::string_view bytes) {
    if (name == kResultsName || mayWriteReport(options.results, name))
      files.add(options.results / name, bytes);
  });
  files.commit();
  return accepted;
}

}  // namespace gridcast::internal
