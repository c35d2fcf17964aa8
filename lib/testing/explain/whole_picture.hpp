#pragma once

#include "testing/explain/discrepancy.hpp"
#include "testing/results/explanation.hpp"

namespace gridcast::internal {

/// The most telling finding that accounts for every compared pixel, if there is one.
std::optional<Finding> findWholePictureChange(const Discrepancy& discrepancy);

}  // namespace gridcast::internal
