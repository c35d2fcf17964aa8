#pragma once

#include <span>

#include "testing/results/results_folder.hpp"

namespace gridcast::internal {

/// The result that one run would have had, from the results folders of all its shards. Their
/// pictures go to `into`. Throws an Error if a shard is missing, doubled or from another run.
RunResult mergeShards(std::span<const fs::path> folders, ResultsFolder& into);

}  // namespace gridcast::internal
