#pragma once

#include "judge/run.hpp"
#include "results/results_folder.hpp"
#include "suite/options.hpp"

namespace gridcast::internal {

/// Runs the cases in parallel, and leaves their pictures in `results` to be published. `report`
/// gets each result in order of name, one at a time.
RunResult runSuite(const SuiteOptions& options, ResultsFolder& results, const CaseReport& report);

}  // namespace gridcast::internal
