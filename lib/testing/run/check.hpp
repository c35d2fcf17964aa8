#pragma once

#include "testing/explain/discrepancy.hpp"
#include "testing/results/results_folder.hpp"
#include "testing/verdict/verdict.hpp"

// The steps from two pictures to a stored result. A caller may stop after the first.
namespace gridcast::internal {

constexpr std::string_view kOnlyOwnGoldens =
    "shared goldens come from gridcast itself, not from the program after \"--\"; give that "
    "goldens of its own with --backend";

/// Two pictures that should be the same, from our renderer, another program or two folders.
struct Pair {
  std::optional<PictureFile> golden;
  PictureFile actual;
  CompareLimits limits;
  std::optional<Subject> subject;  ///< Without one, a failure has findings but no causes.

  bool isFromLibrary = false;

  /// A golden that is there, but is no picture that we can decode.
  struct Unreadable {
    std::string message;
    std::string digest;
  };
  std::optional<Unreadable> unreadableGolden;

  /// Sets `golden` or `unreadableGolden`.
  void takeGolden(const fs::path& file, Buffer bytes, Simd simd);
};

/// Fills in the status and the figures. There is no comparison without a golden.
std::optional<FileComparison> recordVerdict(const Pair& pair, Simd simd, CaseResult& result);

/// What makes the actual picture the golden in that place. A screenshot's file stays as it is.
std::string goldenBytesOf(const Pair& pair, const GoldenPlace& place, Simd simd);

Image differenceOf(const Pair& pair, const FileComparison& compared, Simd simd);

/// For a pair that did not pass: fills in the explanation and what `accept` needs, and draws the
/// pictures for the report.
ResultPictures examineFailure(const Pair& pair, const std::optional<FileComparison>& compared,
                              Simd simd, CaseResult& result);

/// Adds the pictures of the first few orphans, for the report.
void addOrphanPictures(RunResult& result, const fs::path& goldens, Simd simd);

}  // namespace gridcast::internal
