#include "testing/records/records.hpp"

#include <fmt/format.h>

#include <atomic>
#include <chrono>
#include <map>

#include "base/system/machine.hpp"
#include "base/text/text_file.hpp"
#include "imaging/codec/digest.hpp"
#include "testing/report/report_files.hpp"
#include "testing/results/results_json.hpp"

namespace gridcast::internal {
namespace {

// Hidden, so that an artifact of CI does not carry a file for each check.
constexpr std::string_view kRecordsName = ".gridcast-records";

/// In one of 16 subfolders, whose locks let processes write different records at once.
fs::path recordFileFor(const fs::path& results, std::string_view key, const Backend& backend) {
  const std::string digest = digestOf(key);
  return results / kRecordsName / digest.substr(0, 1) /
         pathOf(digest + textOf(backend.folder()) + ".record");
}

std::string keyOfRecord(const fs::path& file) {
  return std::string(split(textOf(file.stem()), '@').front());
}

std::vector<fs::path> recordFiles(const fs::path& results) {
  std::vector<fs::path> files;
  if (!isFolder(results / kRecordsName)) return files;
  for (const fs::path& name : filesUnder(results / kRecordsName, FolderLinks::Skip)) {
    if (name.extension() == ".record") files.push_back(results / kRecordsName / name);
  }
  return files;
}

RunResult readRecord(const fs::path& file) {
  RunResult record = readResultsFile(file);
  if (!record.provenance)
    throw Error({file, "/record"}, "missing; expected what gridcast records of a check");
  return record;
}

/// For a record that is about to be replaced or deleted.
std::optional<RunResult> readIfWhole(const fs::path& file) {
  try {
    return readRecord(file);
  } catch (const Error&) {
    return std::nullopt;
  }
}

void removePictures(const fs::path& results, const std::optional<RunResult>& record) {
  if (!record) return;
  for (const CaseResult& testCase : record->cases) {
    for (const auto& picture : testCase.pictures)
      Ownership().removeListed(results, picture.second.name);
  }
}

void removeRecord(const fs::path& results, const fs::path& file,
                  const std::optional<RunResult>& record) {
  removePictures(results, record);
  Ownership().removeIfOwned(file, {Purpose::ResultsJson});
}

/// Reports that were not made from these records take their pictures with them.
void withdrawReports(const fs::path& results) {
  const Descriptor lock = lockFolder(results / kRecordsName);
  const Ownership ownership;
  const ListedPictures pictures =
      recordFiles(results).empty() ? picturesListedIn(results) : ListedPictures();
  const ReportFiles reports{results};
  reports.check(ownership);
  reports.withdraw();
  ResultsFolder(results, ownership, pictures).prepare([](const CaseName& /*name*/) {
    return true;
  });
}

}  // namespace

RecordSlot::RecordSlot(const fs::path& results, std::string_view key, const Backend& backend)
    : results_(results), file_(recordFileFor(results, key, backend)) {
  if (!isFolder(file_.parent_path())) {
    createResultsFolder(results);
    createFolders(file_.parent_path());
  }
  allRecords_ = lockFolder(results / kRecordsName, Locking::Shared);
  while (!readStart(results / kResultsName, 1).empty()) {
    allRecords_ = Descriptor();
    withdrawReports(results);
    allRecords_ = lockFolder(results / kRecordsName, Locking::Shared);
  }
  neighbours_ = lockFolder(file_.parent_path());
  if (isOccupied(file_)) earlier_ = readIfWhole(file_);
}

void RecordSlot::put(RunResult record, const fs::path& goldens, const fs::path& base,
                     const ResultsFolder& pictures) const {
  Provenance& provenance = record.provenance.value();
  provenance.results = resolved(results_);
  provenance.base = base;
  provenance.time =
      std::chrono::duration<double>(std::chrono::system_clock::now().time_since_epoch()).count();
  record.golden = shortened(goldens, base);
  removePictures(results_, earlier_);
  pictures.writePictures(record);
  pictures.ownership()
      .chosen(file_, {Purpose::ResultsJson}, kOtherResultsFolder)
      .write(toJson(record, "").line());
}

ResultsLock::ResultsLock(const fs::path& results)
    : records_(lockFolder(results / kRecordsName)), folder_(lockFolder(results)) {}

fs::path pictureFolderFor(const fs::path& place, const fs::path& base) {
  constexpr std::size_t kDigits = 6;
  return wayDown(base, place)
      .value_or(place.filename().concat('-' + digestOf(textOf(place)).substr(0, kDigits)));
}

std::optional<std::string> sharedRun() {
  const std::string declared = environmentValue("GRIDCAST_RUN");
  return declared.empty() ? parentProcessNamed("ctest") : validUtf8(declared);
}

std::string newRun() {
  static std::atomic<int> count = 0;
  return sharedRun().value_or(fmt::format("{}/{}", thisProcess(), ++count));
}

std::vector<fs::path> recordFolders(const fs::path& results) {
  std::vector<fs::path> folders;
  for (const char digit : std::string_view("0123456789abcdef"))
    folders.push_back(results / kRecordsName / std::string(1, digit));
  return folders;
}

std::vector<RunResult> readRecords(const fs::path& results) {
  std::multimap<double, std::pair<fs::path, RunResult>> byTime;
  for (const fs::path& file : recordFiles(results)) {
    RunResult record = readRecord(file);
    const double time = record.provenance->time;
    byTime.emplace(time, std::pair(file, std::move(record)));
  }
  std::map<std::string, std::string> lastRuns;
  for (const auto& [time, stored] : byTime)
    lastRuns[keyOfRecord(stored.first)] = stored.second.provenance->run;
  std::vector<RunResult> records;
  for (auto& [time, stored] : byTime) {
    auto& [file, record] = stored;
    const std::string& run = record.provenance->run;
    if (run != lastRuns[keyOfRecord(file)] && !isRunning(processOf(run))) {
      removeRecord(results, file, record);
    } else {
      records.push_back(std::move(record));
    }
  }
  return records;
}

bool dropRecords(const fs::path& results, const std::function<bool(const Provenance&)>& isChosen) {
  bool hadAny = false;
  for (const fs::path& file : recordFiles(results)) {
    const std::optional<RunResult> record = readIfWhole(file);
    if (record && !isChosen(*record->provenance)) continue;
    removeRecord(results, file, record);
    hadAny = true;
  }
  return hadAny;
}

void discardRecords(const fs::path& results) {
  const Descriptor lock = lockFolder(results / kRecordsName);
  for (const fs::path& file : recordFiles(results)) {
    removeRecord(results, file, readIfWhole(file));
    removeFolderIfEmpty(file.parent_path());
  }
  removeFolderIfEmpty(results / kRecordsName);
}

}  // namespace gridcast::internal
