#pragma once

#include "testing/results/result.hpp"
#include "testing/verdict/verdict.hpp"

namespace gridcast::internal {

enum class CheckMode {
  Compare,
  Update,
  Unrecorded  ///< For a picture that is known to be wrong, and must not be offered for accepting.
};

/// One check of a test runner. Its paths are absolute.
struct LibraryCheck {
  fs::path golden;  ///< The shared one.
  fs::path base;    ///< The folder of the project.
  fs::path results;
  CompareLimits limits;  ///< These beat those of gridcast.json.
  Backend backend;
  CheckMode mode = CheckMode::Compare;
  bool keepsFailure = false;  ///< A pass does not replace what this run has recorded.
  Provenance provenance;      ///< With its runner, run and test.
  fs::path source;
  std::string reproduce;
};

struct CheckedPicture {
  CaseResult result;
  fs::path goldens;  ///< What `result.golden` counts from.
};

/// Compares or updates, and leaves a record in the results folder. A record that cannot be written
/// is a warning, and a golden that cannot be opened is an Error.
CheckedPicture checkAndRecord(PictureFile actual, const LibraryCheck& check, Simd simd);

}  // namespace gridcast::internal
