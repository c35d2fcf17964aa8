#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/core/error.hpp"
#include "base/core/shard.hpp"
#include "base/system/spool.hpp"
#include "imaging/compare/compare.hpp"
#include "testing/project/golden_place.hpp"
#include "testing/results/explanation.hpp"

namespace gridcast::internal {

enum class Status { Pass, Fail, Missing, Error, Updated };
constexpr Names<5> namesOf(Status /*tag*/) {
  return {"pass", "fail", "missing", "error", "updated"};
}

constexpr bool isFailure(Status status) {
  return status != Status::Pass && status != Status::Updated;
}

/// Where a run's actual pictures came from.
enum class RunKind { Scenes, Program, Folders, Revisions };
constexpr Names<4> namesOf(RunKind /*tag*/) {
  return {"scenes", "program", "folders", "revisions"};
}

constexpr std::string_view kNothingToAccept =
    "these results compare two revisions, and have nothing to accept";

/// The pictures that a case can leave in the results folder.
enum class PictureRole { Golden, Actual, Diff, Map };
constexpr Names<4> namesOf(PictureRole /*tag*/) { return {"golden", "actual", "diff", "map"}; }
inline constexpr std::array kPictureRoles{PictureRole::Golden, PictureRole::Actual,
                                          PictureRole::Diff, PictureRole::Map};

/// PNGs without marks.
using ResultPictures = std::map<PictureRole, std::string>;

struct SavedPicture {
  fs::path name;                        ///< Relative to the results folder.
  std::optional<Spool::Piece> spooled;  ///< Where it waits, with its mark, until the run has ended.
};

/// What `accept` needs to know of a case whose picture could become its golden.
struct Acceptance {
  Status found = Status::Fail;  ///< By the run, before any `accept`.
  std::string goldenDigest;     ///< Of the golden's bytes; empty if it was missing.
  std::string actualDigest;     ///< Of the actual picture, less its mark.
  std::string refusal;          ///< Why the picture may not become the golden, if that is so.
  fs::path unlistedSuite;       ///< Its entry for the golden folder's list, if that lacks it.

  // Under a back end, the golden above is the back end's own.
  std::string sharedDigest;  ///< If the run compared the picture with the shared golden.
  bool takesShared = false;  ///< The picture equals that, so the back end's own is to be deleted.
};

struct SharedGolden {
  fs::path name;
  std::string digest;
};

/// A golden that `accept --prune` may delete.
struct Removal {
  fs::path name;  ///< Relative to the golden folder.
  std::string digest;
  std::optional<SharedGolden> equal;  ///< Unless it is an orphan, it is a back end's copy of this.
  bool isDone = false;
};

/// Digests of the files that a shard's whole run is made from.
struct Sources {
  std::string scenes;
  std::string goldens;  ///< Empty if the run updates them.
};

/// Who left a record, and where.
struct Provenance {
  std::string runner;
  std::string run;
  std::string test;
  std::string picture;      ///< A fingerprint.
  bool hasClashed = false;  ///< Another test of the run gave the golden another picture.
  fs::path results;
  fs::path base;  ///< What the record's relative paths count from.
  double time = 0;
};

struct CaseResult {
  CaseName name;
  fs::path source;  ///< The scene, or the picture, that the case comes from.
  RunKind kind = RunKind::Scenes;
  Status status = Status::Pass;
  std::int64_t pixels = 0;
  std::string message;
  std::string limits;                    ///< In words.
  std::optional<Comparison> comparison;  ///< Without its marks.
  std::optional<Explanation> explanation;
  std::map<PictureRole, SavedPicture> pictures;
  GoldenPlace golden;
  std::optional<Removal> redundant;  ///< Its back end's golden, if that equals the shared one.
  std::optional<Acceptance> acceptance;
  Warnings warnings;
  std::string reproduce;            ///< A shell command that runs this case alone.
  std::vector<std::string> traits;  ///< Such as "fisheye cosine", to see what failures share.
  double seconds = 0;

  /// Whether it has a picture that awaits a decision.
  [[nodiscard]] bool isOpen() const { return acceptance && status != Status::Updated; }
  [[nodiscard]] bool canBeAccepted() const { return acceptance && acceptance->refusal.empty(); }

  void noteAccepted();

  /// The status for a reader. Between revisions, it is "changed" or "added".
  [[nodiscard]] std::string_view statusInWords() const;

  /// The message, the causes, the changed surfaces and the findings, a line each.
  [[nodiscard]] std::vector<std::string> details() const;
};

void sortByName(std::vector<CaseResult>& cases);

struct Rename {
  fs::path from;
  fs::path to;
};

enum class Outcome { Green, Red, Broken };

/// All that a run found. Every report is made from this alone.
struct RunResult {
  RunKind kind = RunKind::Scenes;
  fs::path golden;                       ///< The folder, by its `recordedName`.
  std::array<std::string, 2> revisions;  ///< What a run of that kind compares, in words.
  Backend backend;
  Shard shard;
  std::string suite;                     ///< A digest of what all shards of one run have in common.
  std::optional<Sources> sources;        ///< Only in a shard.
  fs::path unlistedSuite;                ///< From the golden folder, if that does not list it.
  std::optional<Provenance> provenance;  ///< Only in a record.
  std::vector<CaseResult> cases;
  std::vector<fs::path> orphans;                   ///< Relative to the golden folder.
  std::map<fs::path, std::string> orphanPictures;  ///< PNGs of the first few.
  std::vector<Removal> removals;                   ///< In order of name.
  std::vector<fs::path> spared;  ///< Pictures of no case that are not marked as goldens.
  std::vector<Rename> renamed;
  bool pruned = false;
  std::string pruneRefusal;  ///< Why the orphans were not deleted, though that was asked for.
  Warnings warnings;

  /// Adds those of the cases to the removals.
  void listRedundantGoldens();

  [[nodiscard]] int count(Status status) const;

  /// Between two folders or revisions, a picture that only the first has is a difference.
  [[nodiscard]] bool orphansFail() const { return kind >= RunKind::Folders && !orphans.empty(); }
  [[nodiscard]] std::string_view wordsOnOrphan() const;
  [[nodiscard]] Outcome outcome() const;

  /// Whether any case produced a picture.
  [[nodiscard]] bool hasPictures() const;

  /// Why `accept --prune` would delete nothing; empty if it would.
  [[nodiscard]] std::string obstacleToPruning() const;
  [[nodiscard]] const Removal* removalOf(const fs::path& orphan) const;

  /// "40 passed, 2 failed, 1 missing".
  [[nodiscard]] std::string tally() const;

  /// What all failed cases have in common and most that passed lack; empty if nothing.
  [[nodiscard]] std::string commonCause() const;
};

}  // namespace gridcast::internal
