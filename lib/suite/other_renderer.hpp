#pragma once

#include "suite/cases.hpp"
#include "suite/judge.hpp"
#include "suite/options.hpp"

namespace gridcast::internal {

/// Runs `options.program` for a case and reads the picture that it writes.
Specimen runOtherRenderer(const Case& testCase, const LoadedCase& loaded,
                          const SuiteOptions& options);

}  // namespace gridcast::internal
