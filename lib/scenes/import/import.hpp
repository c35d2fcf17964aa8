#pragma once

#include <string>
#include <vector>

#include "scenes/import/options.hpp"

namespace gridcast::internal {

/// Turns a level into a scene file. Returns notes on what it left out or made up.
std::vector<std::string> importLevel(const fs::path& level, const fs::path& scene,
                                     const ImportOptions& options);

}  // namespace gridcast::internal
