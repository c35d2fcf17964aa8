#pragma once

#include "testing/folders/file_pairs.hpp"
#include "testing/folders/folder_diff.hpp"
#include "testing/revisions/snapshot.hpp"

namespace gridcast::internal {

/// The pictures of one folder in two revisions of the repository that the working folder is in.
class RevisionDiff {
 public:
  /// `revisions` is the user's text.
  RevisionDiff(const std::string& revisions, fs::path folder);

  /// The files of the working tree that a run may read.
  [[nodiscard]] std::vector<fs::path> inputs() const;

  /// The files that are no pictures.
  [[nodiscard]] std::vector<fs::path> passedOver() const;

  /// As `diffFolders`, with the earlier revision for the first folder. Failures are always
  /// explained, from the two recipes. Only the limits of the options count, so a branch cannot hide
  /// a change by its gridcast.json.
  RunResult run(const DiffOptions& options, const Ownership& ownership, ResultsFolder* results);

 private:
  void findRenames(const DiffOptions& options, RunResult& result);
  [[nodiscard]] std::optional<Pair> pairOf(Simd simd, CaseResult& result) const;

  fs::path folder_;
  Git git_;
  RevisionRange range_;
  Snapshot before_;
  Snapshot after_;
};

}  // namespace gridcast::internal
