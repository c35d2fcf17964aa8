#pragma once

#include "testing/judge/specimen.hpp"
#include "testing/suite/cases.hpp"
#include "testing/suite/options.hpp"

namespace gridcast::internal {

/// Runs `options.program` for a case and reads the picture that it writes.
Specimen runOtherRenderer(const Case& testCase, const Document& document, const World& world,
                          const Shot& shot, const SuiteOptions& options);

}  // namespace gridcast::internal
