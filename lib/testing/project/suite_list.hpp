#pragma once

#include <vector>

#include "imaging/compare/limits.hpp"
#include "ownership/ownership.hpp"

// The list of the suites that keep their goldens in a folder. docs/testing.md has the rules.
namespace gridcast::internal {

constexpr std::string_view kSuiteListName = "gridcast.json";

/// Whether a file is such a list, however broken, and not a scene of that name.
bool isSuiteList(const fs::path& file);

struct SuiteList {
  std::optional<std::vector<fs::path>> suites;                ///< Absolute.
  std::vector<std::pair<std::string, CompareLimits>> limits;  ///< By glob, in the file's order.
};

/// Empty if the folder has none.
SuiteList readSuiteList(const fs::path& goldens);

/// Whether a folder has a list, or is called "golden" and has "scenes" beside it.
bool isGoldenFolder(const fs::path& folder);

/// The outermost golden folder that holds `goldens`, or else that itself.
fs::path outermostGoldenFolder(const fs::path& goldens);

/// Absolute. Without a list, it is the "scenes" beside the folder, if there is one.
std::vector<fs::path> listedSuites(const fs::path& goldens);

/// The same, except that a new folder with a name of its own is not kept for "scenes".
std::vector<fs::path> suitesWithGoldensIn(const fs::path& goldens);

/// How a list names a suite.
fs::path entryFor(const fs::path& goldens, const fs::path& suite);

/// Writes the list, or adds to it and keeps the rest of its text. False if it had the entry.
bool addToSuiteList(const fs::path& goldens, const fs::path& entry, const Ownership& ownership);

}  // namespace gridcast::internal
