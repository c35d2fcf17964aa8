#pragma once

#include <set>

#include "testing/results/result.hpp"

namespace gridcast::internal {

/// What the user asks `accept` to take.
struct Choice {
  // All that any of these three takes,
  bool all = false;
  std::vector<std::string> groups;
  std::vector<std::string> filters;

  std::vector<std::string> exceptions;  ///< less these.
  bool prunes = false;
  std::optional<std::string> seen;
};

/// It includes what was accepted or deleted before, so that a command can be repeated.
struct Chosen {
  std::vector<CaseResult*> cases;  ///< None of them passed.
  std::set<const CaseResult*> passed;
  std::vector<Removal*> removals;
  std::vector<fs::path> keptOrphans;  ///< Chosen, but not to be deleted.
};

/// Throws an Error if the choice names something that the results in `folder` lack, or if it takes
/// other pictures than were seen.
Chosen choose(RunResult& result, const Choice& choice, const fs::path& folder);

}  // namespace gridcast::internal
