#pragma once

#include "base/json/node.hpp"
#include "base/json/values.hpp"
#include "testing/results/explanation.hpp"

namespace gridcast::internal {

// The keys of a case that hold its findings.

void writeFindings(Json& testCase, const Explanation& explanation);
void readFindings(const Node& testCase, Explanation& explanation);

}  // namespace gridcast::internal
