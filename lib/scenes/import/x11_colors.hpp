#pragma once

#include <optional>
#include <string_view>

#include "base/core/color.hpp"

namespace gridcast::internal {

/// The colour of an X11 name. It is in lower case and has no spaces, and "grey" is spelt "gray".
std::optional<Color> x11Color(std::string_view name);

}  // namespace gridcast::internal
