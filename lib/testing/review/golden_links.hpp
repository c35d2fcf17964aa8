#pragma once

#include <map>

#include "testing/results/result.hpp"

namespace gridcast::internal {

/// Which goldens of a folder are other names for which, as that stands before anything is changed.
class GoldenLinks {
 public:
  GoldenLinks(const fs::path& goldens, const RunResult& result);

  /// A golden that is no orphan and leads to the file of that name; or null.
  [[nodiscard]] const fs::path* linkTo(const fs::path& name) const;

  /// The case whose golden this case's leads to; or null.
  [[nodiscard]] const CaseResult* targetOf(const CaseResult& testCase) const;

 private:
  fs::path goldens_;
  std::map<fs::path, fs::path> links_;            ///< By the file that each leads to.
  std::map<fs::path, const CaseResult*> owners_;  ///< By their goldens that are no links.
};

}  // namespace gridcast::internal
