#pragma once

#include <functional>

#include "testing/explain/discrepancy.hpp"
#include "testing/judge/specimen.hpp"
#include "testing/results/results_folder.hpp"

namespace gridcast::internal {

/// Two pictures that should be the same, from our renderer, another program or two folders.
struct Pair {
  std::optional<Specimen> golden;
  Specimen actual;
  CompareLimits limits;
  std::optional<Subject> subject;  ///< Without one, a failure cannot be explained.

  /// A golden that is there, but is no picture that we can decode.
  struct Unreadable {
    std::string message;
    std::string digest;
  };
  std::optional<Unreadable> unreadableGolden;

  /// Sets `golden` or `unreadableGolden`.
  void takeGolden(const std::string& name, Buffer file, Simd simd);
};

/// Turns pairs into results, wherever they come from. Any thread may use it.
class Judge {
 public:
  using TakeDifference = std::function<void(const CaseResult& result, const Image& picture)>;

  /// Failures are explained, and their pictures kept, only if there is a `folder` for them.
  Judge(Simd simd, ResultsFolder* folder, TakeDifference takeDifference = {})
      : simd_(simd), folder_(folder), takeDifference_(std::move(takeDifference)) {}

  /// Fills in the status, the figures, the explanation and the pictures.
  void decide(Pair& pair, CaseResult& result) const;

 private:
  void examineFailure(const Pair& pair, const Comparison& comparison, CaseResult& result) const;
  void keepActual(const Pair& pair, CaseResult& result) const;
  void keep(Evidence evidence, std::string_view png, CaseResult& result) const;

  Simd simd_;
  ResultsFolder* folder_;
  TakeDifference takeDifference_;
};

/// Adds the pictures of the first few orphans, for the report.
void keepOrphanPictures(RunResult& result, const fs::path& goldens, Simd simd);

}  // namespace gridcast::internal
