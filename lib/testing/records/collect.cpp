#include "testing/records/collect.hpp"

#include <algorithm>

#include "imaging/codec/digest.hpp"
#include "testing/explain/run_findings.hpp"
#include "testing/project/project.hpp"
#include "testing/records/records.hpp"
#include "testing/results/results_json.hpp"
#include "testing/verdict/verdict.hpp"

namespace gridcast::internal {
namespace {

/// A name that is not UTF-8 is stored with U+FFFD in it, so its file cannot be looked for.
bool isGone(const fs::path& scene) {
  return !isOccupied(scene) && textOf(scene).find("\ufffd") == std::string::npos;
}

/// Results that have been moved, as by a download, are taken to be of the project here.
void settlePlaces(RunResult& record, const fs::path& results, const fs::path& project) {
  const bool wasMoved = record.provenance->results != results;
  const fs::path& base = wasMoved ? project : record.provenance->base;
  record.golden = spelledOut(base / record.golden);
  for (CaseResult& one : record.cases) one.source = shortened(base / one.source);
  if (wasMoved || record.kind == RunKind::Folders) return;
  // No later run replaces the record of a scene that has been deleted.
  std::erase_if(record.cases, [&](const CaseResult& one) { return isGone(one.source); });
}

/// `accept` changes the reports, and not the records that they were made from.
void noteIfAccepted(CaseResult& testCase, const fs::path& goldens, const fs::path& results) {
  if (!testCase.isOpen() || !testCase.pictures.contains(PictureRole::Actual) ||
      digestOfFile(goldens / testCase.golden.target()) == testCase.acceptance->goldenDigest)
    return;
  const GoldenPlace& place = testCase.golden;
  try {
    const PictureFile golden = readPictureFile(
        goldens / (testCase.acceptance->takesShared ? place.shared() : place.target()),
        Simd::Scalar);
    const PictureFile actual =
        readPictureFile(results / testCase.pictures.at(PictureRole::Actual).name, Simd::Scalar);
    if (compareFiles(golden, actual, {}, Simd::Scalar).comparison.verdict == Verdict::Same)
      testCase.noteAccepted();
  } catch (const Error&) {
    // It stays red.
  }
}

/// The golden's path, less as much as leaves it the only case of that name.
void nameCases(std::vector<CaseResult>& cases, bool hasOneBackend) {
  const auto fileOf = [&](const CaseResult& one) {
    return hasOneBackend ? one.golden.shared() : one.golden.target();
  };
  std::vector<fs::path> files(cases.size());
  std::transform(cases.begin(), cases.end(), files.begin(), fileOf);
  const std::vector<CaseName> names = namesOfFiles(files);
  for (std::size_t i = 0; i < cases.size(); ++i) cases[i].name = names[i];
  sortByName(cases);
}

/// A test that has crashed before its check still has its last record.
void noteEarlierRuns(const std::vector<RunResult>& records, RunResult& all) {
  std::int64_t earlier = 0;
  for (const RunResult& record : records) {
    if (record.provenance->run != records.back().provenance->run)
      earlier += std::ssize(record.cases);
  }
  if (earlier > 0)
    all.warnings.push_back("the results hold " + counted(earlier, "case") +
                           " that the last run did not check");
}

}  // namespace

RunResult collectRecords(std::vector<RunResult> records, const fs::path& results) {
  const fs::path project = spelledOut(findProject());
  const fs::path place = resolved(results);
  for (RunResult& record : records) settlePlaces(record, place, project);
  fs::path common = records.front().golden;
  RunResult all{.kind = RunKind::Folders, .backend = records.front().backend};
  bool hasOneBackend = true;
  for (const RunResult& record : records) {
    if (record.golden.root_path() != common.root_path())
      throw Error({results}, "its checks have goldens on two drives; give each its own results");
    while (!wayDown(common, record.golden)) common = common.parent_path();
    hasOneBackend = hasOneBackend && record.backend == all.backend;
    if (record.kind != RunKind::Folders) all.kind = record.kind;
  }
  if (!hasOneBackend) all.backend = {};
  all.golden = recordedName(wayDown(project, common) ? common.lexically_relative(fs::current_path())
                                                     : common);

  noteEarlierRuns(records, all);
  std::map<fs::path, CaseResult> latest;
  for (RunResult& record : records) {
    const fs::path folder = *wayDown(common, record.golden);
    for (CaseResult& testCase : record.cases) {
      const Removal* removal = record.removalOf(testCase.golden.target());
      testCase.golden.folder = folder;
      if (removal != nullptr && removal->equal) {
        testCase.redundant = {testCase.golden.target(), removal->digest,
                              SharedGolden{testCase.golden.shared(), removal->equal->digest}};
      }
      latest[testCase.golden.target()] = std::move(testCase);
    }
  }
  for (auto& entry : latest)
    noteIfAccepted(all.cases.emplace_back(std::move(entry.second)), common, results);
  nameCases(all.cases, hasOneBackend);
  addRunFindings(all);
  all.listRedundantGoldens();
  return all;
}

RunResult loadResults(const fs::path& results) {
  std::vector<RunResult> records;
  if (!isOccupied(results / kResultsName)) records = readRecords(results);
  return records.empty() ? readResults(results) : collectRecords(std::move(records), results);
}

}  // namespace gridcast::internal
