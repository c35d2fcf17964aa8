#pragma once

#include "testing/project/case_name.hpp"

namespace gridcast::internal {

/// Whether a `--filter` takes a case. It may spell out control characters as messages do.
bool matchesFilter(const std::string& filter, const CaseName& caseName);

/// The filter that matches this name alone, in printable characters.
std::string literalFilter(const CaseName& name);

}  // namespace gridcast::internal
