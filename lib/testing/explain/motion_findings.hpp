#pragma once

#include "testing/explain/compared_pixels.hpp"

namespace gridcast::internal {

/// The picture is the golden mirrored or upside down.
std::optional<Finding> findFlippedPicture(const ComparedPixels& pixels);

/// The picture is the golden moved by whole pixels, and by less than half its size. The border that
/// this uncovers may hold anything. It takes time linear in the picture.
std::optional<Finding> findMovedPicture(const ComparedPixels& pixels);

}  // namespace gridcast::internal
