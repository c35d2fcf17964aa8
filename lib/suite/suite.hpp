#pragma once

#include <functional>

#include "suite/options.hpp"
#include "suite/result.hpp"

namespace gridcast {

/// Runs the cases in parallel. `report` gets each result in order of name, one at a time.
SuiteResult runSuite(const SuiteOptions& options,
                     const std::function<void(const CaseResult&)>& report);

}  // namespace gridcast
