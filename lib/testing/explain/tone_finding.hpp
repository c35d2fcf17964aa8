#pragma once

#include "testing/explain/compared_pixels.hpp"

namespace gridcast::internal {

/// One curve makes every colour channel of every pixel brighter, or darker.
std::optional<Finding> findChangedTone(const ComparedPixels& pixels);

}  // namespace gridcast::internal
