#pragma once

#include "testing/explain/discrepancy.hpp"
#include "testing/results/results_folder.hpp"
#include "testing/verdict/verdict.hpp"

// The steps from two pictures to a stored result. A caller may stop after the first.
namespace gridcast::internal {

/// Two pictures that should be the same, from our renderer, another program or two folders.
struct Pair {
  std::optional<PictureFile> golden;
  PictureFile actual;
  CompareLimits limits;
  std::optional<Subject> subject;  ///< Without one, a failure has findings but no causes.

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

Image differenceOf(const Pair& pair, const FileComparison& compared, Simd simd);

/// For a pair that did not pass: fills in the explanation and what `accept` needs, and draws the
/// pictures for the report.
ResultPictures examineFailure(const Pair& pair, const std::optional<FileComparison>& compared,
                              Simd simd, CaseResult& result);

/// Adds the pictures of the first few orphans, for the report.
void addOrphanPictures(RunResult& result, const fs::path& goldens, Simd simd);

}  // namespace gridcast::internal
