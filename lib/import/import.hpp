#pragma once

#include <string>
#include <vector>

#include "system/file.hpp"

namespace gridcast::internal {

enum class Overwrite { No, Yes };

/// Turns a level into a scene file. Returns notes on what it left out or made up.
std::vector<std::string> importLevel(const fs::path& level, const fs::path& scene,
                                     Overwrite overwrite);

}  // namespace gridcast::internal
