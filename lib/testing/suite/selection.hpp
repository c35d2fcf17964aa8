#pragma once

#include "base/core/shard.hpp"
#include "testing/suite/cases.hpp"

namespace gridcast::internal {

/// The cases that the filters take, of at least one. A filter that matches nothing gets a warning,
/// and it is an Error if they all do.
std::vector<Case> filterCases(std::span<const Case> all, std::span<const std::string> filters,
                              Warnings& warnings);

std::vector<Case> shardOf(std::span<const Case> cases, Shard shard);

}  // namespace gridcast::internal
