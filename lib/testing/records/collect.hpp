#pragma once

#include "testing/results/result.hpp"

namespace gridcast::internal {

/// One result from the records of a folder. Its golden folder is the nearest that holds all theirs.
RunResult collectRecords(std::vector<RunResult> records, const fs::path& results);

/// From results.json or, if no reports have been made since the last check, from the records.
RunResult loadResults(const fs::path& results);

}  // namespace gridcast::internal
