#pragma once

#include "testing/results/results_folder.hpp"

// Processes that run side by side leave a record for each check in one results folder. A record is
// a small results.json. The reports are made from the records, and a new record withdraws them.
namespace gridcast::internal {

/// One place for a record, which no other process can change while this lives.
class RecordSlot {
 public:
  /// Checks with the same `key` take each other's place. Those of different back ends stand side by
  /// side while they are of one run.
  RecordSlot(const fs::path& results, std::string_view key, const Backend& backend);

  [[nodiscard]] const std::optional<RunResult>& earlier() const { return earlier_; }

  /// Replaces the earlier record and its pictures. `goldens` is the record's golden folder, and
  /// `base` the folder that its paths count from.
  void put(RunResult record, const fs::path& goldens, const fs::path& base,
           const ResultsFolder& pictures) const;

 private:
  fs::path results_;
  fs::path file_;
  Descriptor allRecords_;
  Descriptor neighbours_;
  std::optional<RunResult> earlier_;
};

/// While it lives, no other process adds a record or a report to the folder.
class ResultsLock {
 public:
  explicit ResultsLock(const fs::path& results);

 private:
  Descriptor records_;
  Descriptor folder_;
};

/// The subfolder of the results for the pictures of one golden folder.
fs::path pictureFolderFor(const fs::path& place, const fs::path& base);

/// Names the run if it is one of several processes: by GRIDCAST_RUN, or as ctest's.
std::optional<std::string> sharedRun();

/// Another name at each call, unless the run is shared with other processes.
std::string newRun();

/// The process that a run is named for. A declared run has none that is running.
inline std::string processOf(const std::string& run) { return run.substr(0, run.find('/')); }

/// The folders that change whenever a record is added, replaced or deleted.
std::vector<fs::path> recordFolders(const fs::path& results);

/// The records of a folder, the oldest first. It deletes those that a run with another back end has
/// replaced.
std::vector<RunResult> readRecords(const fs::path& results);

/// Deletes the chosen records and their pictures, and says whether there were any.
bool dropRecords(const fs::path& results, const std::function<bool(const Provenance&)>& isChosen);

/// Deletes all records and their pictures.
void discardRecords(const fs::path& results);

}  // namespace gridcast::internal
