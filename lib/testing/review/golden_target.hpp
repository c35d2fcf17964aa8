#pragma once

#include "testing/results/result.hpp"

namespace gridcast::internal {

/// The golden folder that `accept` writes to: the one that the user `named`, or else the project's.
/// The name in the results could lead anywhere, so it is only compared with that. With `wasSeen`,
/// it is an Error if they differ.
fs::path goldenFolderFor(const RunResult& result, const fs::path& resultsFolder,
                         const std::optional<fs::path>& named, bool wasSeen);

}  // namespace gridcast::internal
