#pragma once

#include <string>
#include <string_view>

#include "base/core/raster.hpp"

namespace gridcast::internal {

/// Reads an XPM 3 image. `file` is for messages.
Bitmap decodeXpm(std::string_view text, const std::string& file);

}  // namespace gridcast::internal
