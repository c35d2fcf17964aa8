#pragma once

#include "scenes/import/draft.hpp"
#include "scenes/import/options.hpp"

namespace gridcast::internal {

/// Reads a level of the cub3D exercise. `level` is where `bytes` came from.
void importCub(std::string_view bytes, const fs::path& level, const ImportOptions& options,
               Draft& draft);

}  // namespace gridcast::internal
