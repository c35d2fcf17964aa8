#pragma once

#include "testing/results/result.hpp"

namespace gridcast::internal {

/// Open cases with the same causes and the same finding on all their pixels or, without recipes,
/// with the same findings.
struct Group {
  std::string id;  ///< It follows from those alone, so it is the same in every shard and run.
  std::string title;
  std::vector<const CaseResult*> cases;
};

/// The group of a case that is or was open, with no cases in it.
Group groupOf(const CaseResult& result);

/// Largest first. They point into `result`.
std::vector<Group> groupsOf(const RunResult& result);

}  // namespace gridcast::internal
