#pragma once

#include "scenes/import/draft.hpp"
#include "scenes/import/options.hpp"

namespace gridcast::internal {

/// Reads an orthogonal Tiled map, as XML or JSON. `level` is where `bytes` came from.
void importTiled(std::string_view bytes, const fs::path& level, const ImportOptions& options,
                 Draft& draft);

}  // namespace gridcast::internal
