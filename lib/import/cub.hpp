#pragma once

#include "import/draft.hpp"

namespace gridcast::internal {

/// Reads a level of the cub3D exercise. `level` is where `bytes` came from.
void importCub(std::string_view bytes, const fs::path& level, Draft& draft);

}  // namespace gridcast::internal
