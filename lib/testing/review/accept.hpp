#pragma once

#include "base/system/threads.hpp"
#include "testing/review/choice.hpp"

namespace gridcast::internal {

struct AcceptOptions {
  fs::path results;
  std::optional<fs::path> golden;
  Choice choice;
  Threads threads;
  Simd simd = Simd::Scalar;
};

/// What an `accept` did to the files.
struct Accepted {
  std::vector<fs::path> written;
  std::vector<fs::path> deleted;
  std::vector<fs::path> spared;  ///< Orphans that were to be pruned, but have no mark.
  int doneBefore = 0;            ///< The files that were already as they should be.
  std::optional<fs::path> writtenList;
  std::vector<std::string> leftRed;  ///< For each chosen case that is, why and what to do.
  Warnings warnings;
  RunResult result;  ///< As it stands afterwards.

  /// As in "3 updated, 1 pruned; 2 still red".
  [[nodiscard]] std::string tally() const;
};

/// Makes the chosen pictures the goldens and brings the results up to date, or throws an Error and
/// changes nothing. It trusts nothing in the results folder. After a kill, it finishes the job.
Accepted acceptPictures(const AcceptOptions& options);

}  // namespace gridcast::internal
