#pragma once

#include <set>

#include "testing/explain/discrepancy.hpp"
#include "testing/results/explanation.hpp"

namespace gridcast::internal {

struct Diagnosis {
  Explanation explanation;
  std::set<Cell> cells;  ///< All that changed pixels lie in, floors included.
};

/// Says why and where two pictures differ. `recipe` is the golden's, if it has one.
Diagnosis explain(const Discrepancy& discrepancy, const std::optional<std::string>& recipe);

/// Settings such as "fisheye cosine", to see what failures share.
std::vector<std::string> traitsOf(const Scene& scene, const Shot& shot);

}  // namespace gridcast::internal
