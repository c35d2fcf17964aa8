#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "compare/compare.hpp"
#include "core/error.hpp"
#include "results/explanation.hpp"
#include "system/spool.hpp"

namespace gridcast::internal {

enum class Status { Pass, Fail, Missing, Error, Updated };
constexpr Names<5> namesOf(Status /*tag*/) {
  return {"pass", "fail", "missing", "error", "updated"};
}

constexpr bool isFailure(Status status) {
  return status != Status::Pass && status != Status::Updated;
}

/// The pictures that a case can leave in the results folder.
enum class Evidence { Golden, Actual, Diff, Map };
constexpr Names<4> namesOf(Evidence /*tag*/) { return {"golden", "actual", "diff", "map"}; }

struct SavedPicture {
  fs::path file;       ///< Where it is once the run has ended.
  Spool::Piece bytes;  ///< Of the results folder's spool.
};

struct CaseResult {
  std::string name;
  fs::path source;  ///< The scene, or the picture, that the case comes from.
  Status status = Status::Pass;
  std::int64_t pixels = 0;
  std::string message;
  std::string limits;                    ///< In words.
  std::optional<Comparison> comparison;  ///< Without its marks.
  std::optional<Explanation> explanation;
  std::map<Evidence, SavedPicture> pictures;
  Warnings warnings;
  std::string reproduce;            ///< A shell command that runs this case alone.
  std::vector<std::string> traits;  ///< Such as "fisheye cosine", to see what failures share.
  double seconds = 0;

  /// The message, the changed surfaces and the findings, a line each.
  [[nodiscard]] std::vector<std::string> details() const;
};

/// All that a run found. Every report is made from this alone.
struct RunResult {
  std::vector<CaseResult> cases;
  std::vector<fs::path> orphans;  ///< Relative to the golden folder.
  std::vector<fs::path> spared;   ///< Pictures there that no case has, and that may be no goldens.
  bool pruned = false;
  std::string pruneRefusal;  ///< Why the orphans were not deleted, though that was asked for.
  Warnings warnings;

  [[nodiscard]] int count(Status status) const;

  /// "40 passed, 2 failed, 1 missing".
  [[nodiscard]] std::string tally() const;

  /// What all failed cases have in common and most that passed lack; empty if nothing.
  [[nodiscard]] std::string commonCause() const;
};

}  // namespace gridcast::internal
