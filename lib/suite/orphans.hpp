#pragma once

#include "suite/options.hpp"
#include "suite/result.hpp"

namespace gridcast {

/// The goldens that belong to none of `all` the cases, relative to the golden folder.
std::vector<fs::path> findOrphans(const SuiteOptions& options, std::span<const Case> all);

/// Deletes `result.orphans`, unless some scene fails to load. The cases' textures are spared.
void pruneOrphans(const SuiteOptions& options, std::span<const Case> all, ImageCache& cache,
                  SuiteResult& result);

}  // namespace gridcast
