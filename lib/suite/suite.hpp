#pragma once

#include <functional>

#include "suite/options.hpp"
#include "suite/results_folder.hpp"

namespace gridcast::internal {

/// Runs the cases in parallel, and leaves their pictures in `results` to be published. `report`
/// gets each result in order of name, one at a time.
SuiteResult runSuite(const SuiteOptions& options, ResultsFolder& results,
                     const std::function<void(const CaseResult&)>& report);

}  // namespace gridcast::internal
