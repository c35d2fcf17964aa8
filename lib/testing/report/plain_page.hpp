#pragma once

#include <span>

#include "testing/results/groups.hpp"

namespace gridcast::internal {

/// The report as HTML that needs no script, style or data address, which a server's policy may all
/// forbid. It links to the pictures' files, and has about 2 MB at most.
std::string plainPage(const RunResult& result, std::span<const Group> groups);

}  // namespace gridcast::internal
