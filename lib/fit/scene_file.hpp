#pragma once

#include <string>
#include <vector>

#include "base/system/file.hpp"

namespace gridcast::internal::fit {

/// The text of a scene that extends `base` with these keys, whose values are JSON.
std::string fittedSceneText(const fs::path& base,
                            const std::vector<std::pair<std::string, std::string>>& settings);

/// Whether the file is laid out to the byte as that text is, which no scene written by hand is.
bool isFittedScene(const fs::path& file);

}  // namespace gridcast::internal::fit
