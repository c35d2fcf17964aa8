#pragma once

#include <string_view>

#include "base/json/writer.hpp"

namespace gridcast::internal {

/// A texture for something that has no picture: the label, on a colour that `number` chooses.
Json placeholderTexture(int number, std::string_view label);

}  // namespace gridcast::internal
