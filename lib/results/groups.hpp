#pragma once

#include "results/result.hpp"

namespace gridcast::internal {

/// Failed or missing cases with the same causes or, without recipes, the same findings.
struct Group {
  std::string id;  ///< It follows from those alone, so it is the same in every shard and run.
  std::string title;
  std::vector<const CaseResult*> cases;
};

/// The group of an open case, with no cases in it.
Group groupOf(const CaseResult& result);

/// Largest first. They point into `result`.
std::vector<Group> groupsOf(const RunResult& result);

/// The command that accepts a group of the results in `folder`; empty if some case forbids it.
std::string commandToAccept(const RunResult& result, const Group& group, const fs::path& folder);

}  // namespace gridcast::internal
