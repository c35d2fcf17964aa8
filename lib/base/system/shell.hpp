#pragma once

#include <string>
#include <vector>

#include "base/core/path_text.hpp"

namespace gridcast::internal {

/// One printable line that the system's shells read back as these words, for advice to the user.
std::string shellCommand(const std::vector<std::string>& words);

/// A file's name as a word that no command takes for an option.
std::string fileWord(const fs::path& path);

}  // namespace gridcast::internal
