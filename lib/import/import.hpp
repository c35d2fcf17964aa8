#pragma once

#include <string>
#include <vector>

#include "system/file.hpp"

namespace gridcast {

enum class Overwrite { No, Yes };

/// Turns a level into a scene file. Returns notes on what it left out or made up.
std::vector<std::string> importLevel(const fs::path& level, const fs::path& scene,
                                     Overwrite overwrite);

}  // namespace gridcast
