#pragma once

#include <string_view>
#include <vector>

#include "base/system/paths.hpp"

namespace gridcast::internal {

constexpr std::string_view kDefaultScenes = "scenes";
constexpr std::string_view kDefaultGoldens = "golden";
constexpr std::string_view kDefaultResults = "gridcast-results";
constexpr std::string_view kRerunResults = "gridcast-rerun";

/// The folder for running a case again, which must not replace the results under review.
std::string rerunNameFor(const fs::path& results);

/// An absolute folder and those above it, nearest first, as far as the top of its repository.
std::vector<fs::path> upwardsInRepository(const fs::path& folder);

/// The nearest of those, from the working folder, that holds `scenes` or `golden`. It is relative,
/// and empty if that is the working folder or if there is none.
fs::path findProject();

/// What results call a golden folder. "golden" means the project's, wherever they are read.
fs::path recordedName(const fs::path& goldens);

/// The folder that such a name means in the working folder.
fs::path goldensNamed(const fs::path& recorded);

}  // namespace gridcast::internal
