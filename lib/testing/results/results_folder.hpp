#pragma once

#include <functional>
#include <set>

#include "base/system/threads.hpp"
#include "ownership/ownership.hpp"
#include "testing/results/result.hpp"

namespace gridcast::internal {

/// The names of the pictures that a results.json lists, for each case.
using ListedPictures = std::multimap<CaseName, fs::path>;

/// None if the folder has no results.json of gridcast's that can be read.
ListedPictures picturesListedIn(const fs::path& folder);

/// The pictures in `--out`. They wait in a spool until the run ends, so that runs which share the
/// folder cannot take each other's away. A hidden list there names the cases that have pictures,
/// since results.json names only those of the last run to end.
class ResultsFolder {
 public:
  /// `earlier` are the pictures that the folder's last run listed. Those of a record go into
  /// `subfolder`. Pictures are cleared and written on `threads`.
  ResultsFolder(fs::path folder, const Ownership& ownership, ListedPictures earlier = {},
 Threads threads = Threads(1),                std::optional<fs::path> subfolder = {})
      : folder_(std::move(folder)),
        ownership_(ownership),
        earlier_(std::move(earlier)),
        threads_(threads),
        subfolder_(std::move(subfolder)),
        spool_(folder_) {}

  /// Clears the pictures of the cases that are stale.
  void prepare(const std::function<bool(const CaseName& name)>& isStale) const;

  [[nodiscard]] const fs::path& path() const { return folder_; }
  [[nodiscard]] const Ownership& ownership() const { return ownership_; }

  /// Makes them the pictures of a case. Any thread may call it.
  void keep(ResultPictures pictures, CaseResult& result);

  /// Without its mark. One from a stored result must be a PNG file inside the folder.
  [[nodiscard]] std::string bytesOf(const SavedPicture& picture) const;

  /// Writes the pictures and calls `writeReports`, while no other run can do either.
  void publish(const RunResult& result, const std::function<void()>& writeReports) const;

  void writePictures(const RunResult& result) const;

 private:
  [[nodiscard]] fs::path freeName(const CaseName& name, PictureRole role) const;
  [[nodiscard]] std::set<CaseName> readList() const;
  void writeList(const std::set<CaseName>& cases) const;
  void clear(const CaseName& name) const;

  fs::path folder_;
  const Ownership& ownership_;
  ListedPictures earlier_;
  Threads threads_;
  std::optional<fs::path> subfolder_;
  Spool spool_;
};

/// A new one gets a .gitignore.
void createResultsFolder(const fs::path& folder);

/// The way out when a file of a results folder is someone else's.
constexpr std::string_view kOtherResultsFolder = "choose another folder for the results";

}  // namespace gridcast::internal
