#pragma once

#include "suite/cases.hpp"
#include "suite/options.hpp"

namespace gridcast::internal {

/// The cases that the filters and the shard take. A filter that matches nothing gets a warning,
/// and it is an Error if they all do.
std::vector<Case> selectCases(std::span<const Case> all, const SuiteOptions& options,
                              Warnings& warnings);

}  // namespace gridcast::internal
