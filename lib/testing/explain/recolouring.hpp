#pragma once

#include "testing/explain/discrepancy.hpp"
#include "testing/results/explanation.hpp"

namespace gridcast::internal {

/// Colours changed, while all edges and flat areas stayed where they were. The pictures must be of
/// one size.
std::optional<Finding> findRecolouring(const Discrepancy& discrepancy);

}  // namespace gridcast::internal
