#pragma once

#include "testing/run/check.hpp"

namespace gridcast::internal {

/// Checks pictures against the goldens in one folder, and updates those, for the command line and
/// the libraries alike. Each result must have its `golden`. Any thread may use it.
class Goldens {
 public:
  Goldens(fs::path folder, const Ownership& ownership, Simd simd)
      : folder_(std::move(folder)), ownership_(ownership), simd_(simd) {}

  /// Notes whether the back end has a golden of its own, and returns the file to compare with.
  fs::path locate(GoldenPlace& place) const;

  /// Gives the pair its golden, if there is one.
  void load(Pair& pair, CaseResult& result) const;

  /// Takes a loaded pair through all steps but the storing. One that passes has no pictures.
  ResultPictures check(const Pair& pair, CaseResult& result) const;

  /// The same after `recordVerdict`.
  ResultPictures examine(const Pair& pair, const std::optional<FileComparison>& compared,
                         CaseResult& result) const;

  /// Loads the golden, and says whether it is missing, unreadable or outside `limits`.
  bool needsUpdate(Pair& pair, const CompareLimits& limits, CaseResult& result) const;

  /// Makes the actual picture the one that the case is compared with. A back end whose picture
  /// equals the shared golden loses its own.
  void update(const Pair& pair, CaseResult& result) const;

 private:
  /// The digest of the shared golden, if the back end has its own and this picture equals the
  /// shared. One that is only a link to the back end's own does not count.
  [[nodiscard]] std::optional<std::string> sharedEqualTo(const PictureFile& picture,
                                                         const GoldenPlace& place) const;
  void noteIfRedundant(const Pair& pair, CaseResult& result) const;

  fs::path folder_;
  const Ownership& ownership_;
  Simd simd_;
};

}  // namespace gridcast::internal
