#include "testing/review/golden_target.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "testing/project/project.hpp"

namespace gridcast::internal {
namespace {

/// A run on another machine, as under ctest in CI, may have named its goldens by their whole path.
bool isOnOtherMachine(const fs::path& goldens) {
  return isWholePath(goldens) && !isFolder(goldens.parent_path());
}

/// Whether `folder` is a subfolder of the run's goldens that holds all its cases.
bool holdsAllCases(const fs::path& folder, const fs::path& ofRun, const RunResult& result) {
  const auto part = wayDown(resolved(ofRun), resolved(folder));
  return part && !part->empty() && result.kind != RunKind::Folders &&
         std::all_of(result.cases.begin(), result.cases.end(), [&](const CaseResult& testCase) {
           return testCase.golden.name.liesIn(CaseName::ofPath(*part));
         });
}

/// From the wrong working folder, a relative name would make a second golden folder.
void refuseSecondFolder(const fs::path& goldens, const RunResult& result,
                        const fs::path& resultsFolder) {
  if (isFolder(goldens) || result.cases.empty()) return;
  const fs::path beside = resolved(resultsFolder).parent_path();
  const fs::path& source = result.cases.front().source;
  const fs::path meant = beside / result.golden;
  if (isSamePlace(meant, goldens) || isOccupied(source) || !isOccupied(beside / source)) return;
  throw Error({goldens},
              fmt::format("there is no such folder, and the tests were run in {}; run accept there",
                          textOf(beside)));
}

}  // namespace

fs::path goldenFolderFor(const RunResult& result, const fs::path& resultsFolder,
                         const std::optional<fs::path>& named, bool wasSeen) {
  fs::path ofRun = goldensNamed(result.golden);
  fs::path goldens = named.value_or(goldensNamed(kDefaultGoldens));
  if (named && holdsAllCases(*named, ofRun, result)) return ofRun;
  const bool isOfRun =
      isSamePlace(goldens, ofRun) ||
      (isOnOtherMachine(ofRun) &&
       (named || (isFolder(goldens) && spelledOut(ofRun).filename() == kDefaultGoldens)));
  if (!isOfRun && (!named || wasSeen)) {
    throw Error({resultsFolder},
                fmt::format("this run had its goldens in {}, and not in {}; name their folder with "
                            "--golden",
                            textOf(result.golden), textOf(goldens)));
  }
  if (wasSeen && isOnOtherMachine(goldens))
    throw Error({goldens},
                "there is no such folder, as when the tests ran on another machine; give --golden "
                "this checkout's");
  if (!named || wasSeen) refuseSecondFolder(goldens, result, resultsFolder);
  return goldens;
}

}  // namespace gridcast::internal
