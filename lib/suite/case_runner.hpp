#pragma once

#include "suite/golden_folder.hpp"
#include "suite/results_folder.hpp"

namespace gridcast::internal {

/// What the cases of a run share.
struct RunContext {
  const SuiteOptions& options;
  GoldenFolder& goldens;
  ResultsFolder& results;
  ImageCache& cache;
};

/// Renders one case and judges it. Whatever goes wrong is that case's result.
CaseResult runCase(const Case& testCase, const RunContext& context);

}  // namespace gridcast::internal
