#pragma once

#include "testing/results/explanation.hpp"

namespace gridcast::internal {

/// All that differs between two recipes, or nothing if one cannot be read. Without the textures
/// there is no rendering, so it is not known which of these changed the picture.
std::optional<std::vector<Cause>> changesBetweenRecipes(std::string_view before,
                                                        std::string_view after);

}  // namespace gridcast::internal
