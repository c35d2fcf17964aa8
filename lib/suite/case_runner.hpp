#pragma once

#include "suite/options.hpp"
#include "suite/results_folder.hpp"

namespace gridcast {

/// Renders one case and judges it. Whatever goes wrong is that case's result.
CaseResult runCase(const Case& testCase, const SuiteOptions& options, const ResultsFolder& results,
                   ImageCache& cache);

}  // namespace gridcast
