#pragma once

#include <string>

namespace gridcast::internal {

/// Whether a `--filter` takes a case. It may spell out control characters as messages do.
bool matchesFilter(const std::string& filter, const std::string& caseName);

/// The filter that matches this text alone, in printable characters.
std::string literalFilter(const std::string& text);

}  // namespace gridcast::internal
